// Forgiving search: case, accents and spacing do not count, and a slip or two is allowed.
// The keys are those of games/names.py, so a mark that makes another letter, as in カ and ガ, does count.
const ACCENTED = /([a-z\u00df-\u02af\u0370-\u03ff])[\u0300-\u036f]+|([^\u0433\u043a])\u0301|(\u0435)\u0308/gu;
const OPTIONAL_MARKS = /[\u0591-\u05c7\u064b-\u0652\u0670\ufe00-\ufe0f\u{e0100}-\u{e01ef}]/gu;
const SPELT_OUT = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ŋ: "ng", ŧ: "t", ə: "e", ς: "σ" };
const SEPARATORS = /[^\p{L}\p{N}\p{M}]|[\u02b9-\u02bf]/gu;
const plain = (text) =>
  text.normalize("NFKD").toLowerCase().replace(ACCENTED, "$1$2$3").replace(OPTIONAL_MARKS, "").replace(/./gu, (letter) => SPELT_OUT[letter] ?? letter);
const key = (text) => plain(text).replace(SEPARATORS, "") || plain(text).replace(/\s/g, "");

// The fewest edits (a swap of neighbours is one) that make `typed` the start of `name`.
function slips(typed, name) {
  const rows = [Array.from({ length: name.length + 1 }, (_, at) => at)];
  for (let i = 1; i <= typed.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= name.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (typed[i - 1] !== name[j - 1]));
      if (i > 1 && j > 1 && typed[i - 1] === name[j - 2] && typed[i - 2] === name[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return Math.min(...rows[typed.length]);
}

function rank(typed, spelling) {
  const whole = key(spelling);
  if (whole.startsWith(typed)) return 0;
  if (plain(spelling).split(SEPARATORS).some((word) => word.startsWith(typed))) return 1;
  if (whole.includes(typed)) return 2;
  const count = slips(typed, whole);
  return count <= Math.floor(typed.length / 3) ? 2 + count : Infinity;
}

// The names that match, best first, and otherwise in their given order.
export function search(text, names, aliasesOf = () => []) {
  const typed = key(text);
  if (!typed) return names;
  const ranked = names
    .map((name) => [Math.min(rank(typed, name), ...aliasesOf(name).map((alias) => rank(typed, alias) + 0.5)), name])
    .filter(([score]) => score < Infinity)
    .sort(([one], [other]) => one - other);
  const sure = ranked.filter(([score]) => score < 3);
  return (sure.length ? sure : ranked).map(([, name]) => name);
}

export const sameName = (one, other) => key(one) === key(other);
