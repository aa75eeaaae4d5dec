// Changes to a draft. Each returns a new draft, so the old one can be kept for undo.

export const dotOf = (draft, id) => draft.dots.find((dot) => dot.id === id);

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const byDistanceFrom = (point, dots) => [...dots].sort((a, b) => distance(a, point) - distance(b, point));

export const changeDot = (draft, id, changes) => ({
  ...draft,
  dots: draft.dots.map((dot) => (dot.id === id ? { ...dot, ...changes } : dot)),
});

// A new dot most likely stands in the same paint as its nearest neighbour.
export function addDot(draft, point) {
  const id = Math.max(-1, ...draft.dots.map((dot) => dot.id)) + 1;
  const magisterium = byDistanceFrom(point, draft.dots)[0]?.magisterium ?? null;
  return { ...draft, dots: [...draft.dots, { id, ...point, name: "", magisterium, claimable: false, element: null }] };
}

export const removeDot = (draft, id) => ({
  ...draft,
  dots: draft.dots.filter((dot) => dot.id !== id),
  routes: draft.routes.filter((route) => route.one !== id && route.other !== id),
  wonders: Object.fromEntries(Object.entries(draft.wonders).filter(([, dot]) => dot !== id)),
});

export const routesBetween = (draft, one, other) =>
  draft.routes.filter((route) => [route.one, route.other].every((end) => end === one || end === other));

// `kinds` is every kind of route that the pair is to have: none, one or both.
export function setRoutes(draft, one, other, kinds) {
  const old = routesBetween(draft, one, other);
  const kept = draft.routes.filter((route) => !old.includes(route));
  return { ...draft, routes: [...kept, ...kinds.map((kind, nth) => ({ one, other, kind, bend: nth ? null : (old[0]?.bend ?? null) }))] };
}

// The dot of each Wonder: where the ref has put it, or else at the city that the list gives it.
export const wonderDots = (draft, listed) =>
  Object.fromEntries(
    Object.entries(listed).map(([name, city]) => [
      name,
      name in draft.wonders ? draft.wonders[name] : (draft.dots.find((dot) => city && dot.name === city)?.id ?? null),
    ]),
  );
