// The encodings that the page offers for a file that is not UTF-8. They cannot be told apart by a
// program, but whoever wrote the names sees at once which preview is right.

/** Each with its users: a group of languages, or the tag of one. The commonest come first. */
export const encodings = {
  "Windows-1252": "western",
  "Windows-1250": "central",
  "Windows-1251": "cyrillic",
  "Windows-1254": "tr",
  "Windows-1253": "el",
  "Windows-1257": "baltic",
  "Windows-1255": "he",
  "Windows-1256": "ar",
  "Windows-1258": "vi",
  "Windows-874": "th",
  GB18030: "zh-Hans",
  Big5: "zh-Hant",
  Shift_JIS: "ja",
  "EUC-JP": "ja",
  "EUC-KR": "ko",
  Macintosh: "western",
  "ISO-8859-15": "western",
  "ISO-8859-2": "central",
  "KOI8-R": "cyrillic",
  IBM866: "cyrillic",
  "UTF-16LE": "unicode",
  "UTF-16BE": "unicode",
};

export type Encoding = keyof typeof encodings;

export interface Preview {
  encoding: Encoding;
  lines: string[];
}

const sampleBytes = 2 ** 14;
const previewLines = 3;
const previewLetters = 80;

/** From a little before its first letter that is not ASCII, so that the cut cannot hide that. */
function shortened(line: string): string {
  const first = Math.max(0, line.search(/\P{ASCII}/u) - previewLetters / 4);
  return (first > 0 ? "…" : "") + line.slice(first, first + previewLetters);
}

/** The first lines that are not ASCII, in each encoding that makes text of them. */
export function previewsOf(bytes: Uint8Array): Preview[] {
  const firstOther = bytes.findIndex((byte) => byte === 0 || byte > 127);
  // An even place keeps the units of UTF-16 whole.
  const start = Math.max(0, firstOther - (firstOther % 2) - previewLetters);
  const sample = bytes.subarray(start, start + sampleBytes);
  // No other encoding has a zero byte, and every line break of UTF-16 has one.
  const isWide = sample.includes(0);
  return (Object.keys(encodings) as Encoding[]).flatMap((encoding) => {
    const text = new TextDecoder(encoding).decode(sample, { stream: true });
    if (isWide !== (encodings[encoding] === "unicode") || /[\0\uFFFD]/.test(text)) return [];
    const all = text.split(/[\r\n]+/);
    const telling = all.filter((line) => /\P{ASCII}/u.test(line));
    const lines = (telling.length > 0 ? telling : all).slice(0, previewLines).map(shortened);
    return [{ encoding, lines }];
  });
}
