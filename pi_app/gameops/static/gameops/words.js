// The table's facts as GameOps reads them.
export const CONSEQUENCES = {
  tent_effect: "the whole tent feels it",
  mass_strikedown: "Mass Strikedown",
  bead_pull: "a bead pull for the mover",
  healing_bead_pull: "healing needs a bead pull",
  call_gameops: "GameOps is called",
};

export const nextFailure = ({ next_failure: worst }) => (worst ? (CONSEQUENCES[worst] ?? worst) : "only the mover feels it");

export function span(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

export const ago = (seconds) => `${span(seconds)} ago`;

export const isOpen = (alert) => alert.stage === "sent" || alert.stage === "received";

export const openAlerts = (tile) => tile.alerts.filter(isOpen);

export const lastHeard = (tile, now) =>
  tile.heard == null ? "Last heard at an unknown time" : `Last heard ${ago(now - tile.heard)}`;
