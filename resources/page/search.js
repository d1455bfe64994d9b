// A typed word to a pattern that finds it in the minutes' own spelling.

const KANJI_DIGITS = "〇一二三四五六七八九";
const NUMERAL = `[0-9０-９${KANJI_DIGITS}十百千]`;
const KATAKANA_WORD = 4; // letters: so many are seldom a scrap of other words

const shifted = (text, letters, by) => text.replace(letters, (each) => String.fromCharCode(each.charCodeAt(0) + by));
const asKatakana = (text) => shifted(text, /[ぁ-ゖ]/g, 0x60);
const asHiragana = (text) => shifted(text, /[ァ-ヶ]/g, -0x60);
const eitherWidth = (text) =>
  text.replace(/[!-~]/g, (each) => `[\\x${each.charCodeAt(0).toString(16)}${shifted(each, /./, 0xfee0)}]`);

function inKanji(number) {
  for (const [size, name] of [[1e8, "億"], [1e4, "万"], [1e3, "千"], [100, "百"], [10, "十"]]) {
    const count = Math.floor(number / size);
    if (count) return (count === 1 && size < 1e4 ? "一?" : inKanji(count)) + name + (number % size ? inKanji(number % size) : "");
  }
  return KANJI_DIGITS[number];
}

function fromKanji(text) {
  let [total, digits] = [0, 0];
  for (const each of text) {
    const size = { 十: 10, 百: 100, 千: 1000 }[each];
    [total, digits] = size ? [total + (digits || 1) * size, 0] : [total, digits * 10 + KANJI_DIGITS.indexOf(each)];
  }
  return total + digits;
}

// 30 finds ３０, 三十 and 三〇, but not 130 or 三十五.
function numberPattern(text, isLast) {
  const isArabic = /\d/.test(text);
  const digits = isArabic ? text.replaceAll(",", "") : String(fromKanji(text));
  if (digits.length > 12) return eitherWidth(text);
  const ways = [[...digits].map(eitherWidth).join("[,，]?"), digits.replace(/\d/g, (each) => KANJI_DIGITS[each]), inKanji(+digits)];
  if (/[1-9]0{4,7}$/.test(digits)) ways.push(`${eitherWidth(digits.slice(0, -4))}万`);
  const whole = `(?<!${NUMERAL})(?:${ways.join("|")})${isLast ? `(?![,，]?${NUMERAL})` : ""}`;
  return isArabic ? whole : `(?:${text}|${whole})`;
}

// ごみ finds ゴミ. ゴミ finds ごみ, which is a noun; シカ does not find しかし.
function kanaPattern(text) {
  const hiragana = asHiragana(text);
  const isWord = text.length >= KATAKANA_WORD || SETTINGS.kanaWords.includes(hiragana);
  return `(?:${[text, asKatakana(text), isWord ? hiragana : text].join("|")})`;
}

function wordPattern(word) {
  const parts = word.normalize("NFKC").match(new RegExp(`\\d+(?:,\\d{3})*|[${KANJI_DIGITS}十百千]+|[ぁ-ゖー]+|[ァ-ヶー]+|.`, "gu"));
  const patterns = parts.map((part, index) => {
    if (new RegExp(NUMERAL).test(part)) return numberPattern(part, index === parts.length - 1);
    return /[ぁ-ヶ]/.test(part) ? kanaPattern(part) : eitherWidth(part);
  });
  return patterns.join("") + SETTINGS.notInATitle;
}
