// The table's facts as GameOps reads them.
export const LADDER = [
  { streak: 3, name: "tent_effect", words: "the whole tent feels it" },
  { streak: 4, name: "mass_strikedown", words: "Mass Strikedown" },
  { streak: 5, name: "bead_pull", words: "a bead pull for the mover" },
  { streak: 6, name: "healing_bead_pull", words: "healing needs a bead pull" },
  { streak: 7, name: "call_gameops", words: "GameOps is called" },
];

export const levelOf = (streak) => (streak >= 7 ? "call" : streak >= 5 ? "warning" : streak >= 3 ? "rising" : "calm");

export const nextFailure = ({ next_failure: worst }) =>
  worst ? (LADDER.find((rung) => rung.name === worst)?.words ?? worst) : "only the mover feels it";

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
