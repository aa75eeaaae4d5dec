// The game's terms, as a ref reads them.
export const FAULTS = {
  clash: "Clash: a neighbour has the same concept",
  disconnected: "Disconnected: no path to a Wonder",
  forbidden: "Forbidden in that Magisterium",
};

export const CONSEQUENCES = {
  tent_effect: { short: "the tent feels it", order: "Everyone in the tent feels the effect." },
  mass_strikedown: { short: "Mass Strikedown", order: "Mass Strikedown: 1 damage to everyone." },
  bead_pull: { short: "a bead pull", order: "The mover takes a bead pull." },
  healing_bead_pull: { short: "bead pulls to heal", order: "Healing from incapacitated needs a bead pull." },
  call_gameops: { short: "GameOps is called", order: "GameOps is called." },
};

// The refusals that a ref may overrule.
export const OVERRIDABLE = ["lacks_skill", "resting", "road_used"];
export const CONFLICTS = {
  just_entered: { title: "Already entered", no: "Drop it", yes: "It happened twice" },
  changed_meanwhile: { title: "Changed meanwhile", no: "Drop mine", yes: "Go ahead anyway" },
};

export const BUILDER_SKILLS = { oscillate: "Oscillate", road: "Road" };
export const ELEMENTS = ["Air", "Earth", "Fire", "Water"];
export const SEATS = [1, 2, 3, 4, 5, 6, 7, 8];
export const SIGNS =
  "Aries Taurus Gemini Cancer Leo Virgo Libra Scorpio Sagittarius Capricorn Aquarius Pisces".split(" ");

export function quintessence(payouts) {
  const totals = new Map();
  for (const { element, amount } of payouts) totals.set(element, (totals.get(element) ?? 0) + amount);
  return [...totals]
    .map(([element, amount]) => `${amount.toLocaleString("en")}\u00a0${element === "Any" ? "of any element" : element}`)
    .join(" + ");
}

// As in "2 drachma, 6 Fire": the part of a transfer that goes to the character (`sign` 1) or comes from them (-1).
export const amounts = ({ drachma = 0, quintessence = {} }, sign) =>
  Object.entries({ drachma, ...quintessence })
    .filter(([, amount]) => amount * sign > 0)
    .map(([what, amount]) => `${Math.abs(amount).toLocaleString("en")}\u00a0${what}`)
    .join(", ");

// What must change hands before a card is done, or "" if nothing must.
export const owedOn = ({ hand_out = [], take_back = [], refund, settle = [] }) =>
  [
    hand_out.length > 0 && `Hand out ${quintessence(hand_out)}`,
    take_back.length > 0 && `Take back ${quintessence(take_back)}`,
    refund > 0 && `Refund ${refund} drachma`,
    settle.length > 0 && "Settle up",
  ]
    .filter(Boolean)
    .join(". ");

export const minutesUntil = (time, now) => Math.max(0, Math.ceil((time - now) / 60));
