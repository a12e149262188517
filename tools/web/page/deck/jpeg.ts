// Takes the tags off a JPEG file without decoding it. Encoding a phone's photo anew would do the
// same, but takes fifty times as long and loses quality.
//
// The file is a row of segments, each with a marker and a length. Those that make the picture or
// say what its colours mean are kept. The rest go: the place and the camera, the thumbnail,
// comments, and whatever follows the end, such as a moment of film.
import type { Size } from "../../shared/calls";
import { joined } from "../../shared/helpers";
import { exifWith, lettersAt, orientationIn } from "./exif";

type Bytes = Uint8Array<ArrayBuffer>;

const markers = { start: 0xd8, end: 0xd9, scan: 0xda, exif: 0xe1, frames: [0xc0, 0xc1, 0xc2] };
const firstOfApplications = 0xe0;

/** Coded pixels have no length. They run until a marker that is no stuffed zero and no restart. */
function nextMarker(bytes: Bytes, from: number): number {
  for (let at = bytes.indexOf(255, from); at >= 0; at = bytes.indexOf(255, at + 1)) {
    const code = bytes[at + 1];
    if (code !== 0 && code !== 255 && (code < 0xd0 || code > 0xd7)) return at;
  }
  return bytes.length;
}

function keptOf(segment: Bytes): Bytes[] {
  const [marker, owner] = [segment[1], lettersAt(segment, 4)];
  if (marker < firstOfApplications || ["JFIF", "ICC_", "Adob"].includes(owner)) return [segment];
  if (marker !== markers.exif || owner !== "Exif") return [];
  const exif = exifWith(orientationIn(segment.subarray(4)));
  return [Uint8Array.of(255, markers.exif, 0, exif.length + 2), exif];
}

/** Nothing if it is no JPEG file. The size is as stored, before any turn. */
export function bareJpeg(bytes: Bytes): { bytes: Bytes; size?: Size } | null {
  if (bytes[0] !== 255 || bytes[1] !== markers.start) return null;
  const numberAt = (at: number): number => 256 * bytes[at] + bytes[at + 1];
  const parts = [bytes.subarray(0, 2)];
  let size: Size | undefined;
  let at = nextMarker(bytes, 2);
  while (at + 4 <= bytes.length && bytes[at + 1] !== markers.end) {
    const stated = at + 2 + numberAt(at + 2);
    const next = nextMarker(bytes, stated);
    if (markers.frames.includes(bytes[at + 1]))
      size = { width: numberAt(at + 7), height: numberAt(at + 5) };
    parts.push(...keptOf(bytes.subarray(at, bytes[at + 1] === markers.scan ? next : stated)));
    at = next;
  }
  // In one piece, since Firefox does not know a blob for a JPEG file if its first part is short.
  return { bytes: joined([...parts, bytes.subarray(at, at + 2)]), size };
}
