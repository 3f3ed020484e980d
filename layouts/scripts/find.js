// Finding words, whatever their case, accents and endings. It knows nothing of the page.

const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const SHORTEST_STEM = 3;

/** Bare words with a space on each side. A rule's number stays one word. */
function fold(text) {
  const plain = /^[ -~]*$/.test(text)
    ? text.toLowerCase().replace(/[^a-z0-9.]+/g, " ")
    : text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[\p{M}\u00ad]/gu, "")
        .replace(/[ßæœøłđıς]/g, (letter) => LETTERS[letter])
        .replace(/[^\p{L}\p{N}.]+/gu, " ");
  const words = plain.replace(/\.(?!\d)/g, " ").replace(/ +/g, " ");
  return ` ${words.trim()} `;
}

/** @param {string} text */
function withoutAccents(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "");
}

/** `begun` matches a word that starts as typed, or has its stem; `whole` only the latter. */
function patternsFor(word, endings) {
  const stems = new Set([word]);
  // An ending may be only half typed.
  const halves = endings.flatMap((ending) => [...ending].map((_, n) => ending.slice(0, n + 1)));
  for (const ending of /\d/.test(word) ? [] : halves) {
    const stem = word.slice(0, -ending.length);
    if (!word.endsWith(ending) || stem.length < SHORTEST_STEM) continue;
    stems.add(stem).add(stem.replace(/(..)(.)\2$/, "$1$2"));
  }
  const typed = word.replaceAll(".", "\\.");
  if (UNSPACED.test(word)) return { begun: new RegExp(typed), whole: new RegExp(typed) };
  // `stop` doubles its last letter in `stopped`.
  const forms = [...stems].map((stem) => `${stem}(?:${[...stem].at(-1)})?`).join("|");
  const whole = /\d/.test(word) ? `${typed} ` : `(?:${forms})(?:${endings.join("|")})? `;
  return { begun: new RegExp(` (?:${typed}|${whole})`), whole: new RegExp(` ${whole}`) };
}

export class Finder {
  /** `ruleWords` are patterns for what may come before a rule's number, such as "see rule". */
  constructor(entries, endings, ruleWords) {
    const lead = withoutAccents(ruleWords.join("|"));
    this.lead = new RegExp(`^(?:\\s*(?:${lead})(?![a-z]))+(?=.*\\d)`, "i");
    this.entries = entries;
    this.endings = endings;
    this.folded = [];
  }

  /** Folds some more entries, and tells whether any are left. */
  prepare(count = Infinity) {
    const start = this.folded.length;
    for (const entry of this.entries.slice(start, start + count)) {
      const number = fold(entry.number).replaceAll(" ", "");
      const [title, within] = [fold(entry.title), fold(entry.within)];
      const all = fold(entry.number) + title + fold(entry.text);
      this.folded.push({
        entry,
        number,
        bare: number.replace(/^\D+(?=\d)/, ""),
        title,
        within,
        all,
      });
    }
    return this.folded.length < this.entries.length;
  }

  /** The entries that have every word, best first, and a test of whether a word was sought. */
  find(query) {
    this.prepare();
    const phrase = fold(query).trimEnd();
    const words = [...new Set(phrase.split(" "))].filter(Boolean).slice(0, 12);
    const patterns = words.map((word) => patternsFor(word, this.endings));
    const number = fold(withoutAccents(query).replace(this.lead, "")).trimEnd();
    const scored = [];
    for (const each of words.length ? this.folded : []) {
      const score =
        numberScore(each, phrase) ||
        (number !== phrase && numberScore(each, number)) ||
        wordScore(each, patterns, phrase);
      if (score) scored.push({ score, entry: each.entry });
    }
    return {
      found: scored.sort((a, b) => b.score - a.score).map((each) => each.entry),
      sought: (word) => patterns.some(({ begun }) => begun.test(fold(word))),
    };
  }
}

function numberScore({ entry, number, bare }, phrase) {
  if (!number || (entry.kind !== "rule" && !phrase.includes("."))) return 0;
  const typed = phrase.replaceAll(" ", "");
  // A lone letter is more likely the start of a word than the number of a chapter.
  if (!/[\d.]/.test(typed)) return number === typed ? 9 : 0;
  const rank = entry.kind === "rule" ? 1000 : 500;
  if (number === typed) return rank + 3;
  if (bare === typed) return rank + 2;
  // A chapter is 5 or 5.0, whichever way its book prints it.
  if ([`${typed}.0`, typed.replace(/\.0$/, "")].includes(bare)) return rank + 1;
  return number.startsWith(typed) || bare.startsWith(typed) ? rank / 5 : 0;
}

function wordScore({ entry, title, within, all }, patterns, phrase) {
  let score = 0;
  for (const { begun, whole } of patterns) {
    if (!begun.test(all)) {
      if (!begun.test(within)) return 0;
    } else if (begun.test(title)) score += whole.test(title) ? 10 : 7;
    else score += whole.test(all) ? 3 : 1;
  }
  if (!score) return 0;
  if (title === `${phrase} `) score += 12;
  if (all.includes(phrase)) score += 2 * patterns.length;
  return score + (entry.kind === "block" || entry.kind === "term" ? 0.5 : 0);
}
