/** For what must be there unless the page itself is at fault. */
export function present<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error("internal error: a value is missing");
  return value;
}

/** The map's value for the key, which is made and stored the first time that it is asked for. */
export function cached<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return present(known.get(key));
}

export function randomName(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]*$/, "");
}

export function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export async function through(
  bytes: Uint8Array<ArrayBuffer>,
  codec: CompressionStream | DecompressionStream,
): Promise<Uint8Array<ArrayBuffer>> {
  const stream = present(new Response(bytes).body).pipeThrough(codec);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** An iPhone or iPad draws nothing on a canvas with more pixels than a square of this side has. */
export const longestCanvasSide = 4096;
export const largestCanvas = longestCanvasSide ** 2;

/** The size, made smaller if need be, so that neither length exceeds `side`. */
export function within(side: number, width: number, height: number): [number, number] {
  const scale = Math.min(1, side / Math.max(width, height));
  return [width * scale, height * scale];
}

/** In ordinary memory, since its pixels are read back. */
export function newCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const canvas = new OffscreenCanvas(across, down);
  return present(canvas.getContext("2d", { willReadFrequently: true }));
}

export function pixelsOf(context: OffscreenCanvasRenderingContext2D): Uint8ClampedArray {
  return context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
}

/** The colours and the opacities, which a PDF keeps apart. What is clear becomes white, as paper. */
export function channelsOf(pixels: Uint8ClampedArray): Uint8Array<ArrayBuffer>[] {
  const alpha = new Uint8Array(pixels.length / 4);
  const colours = new Uint8Array(3 * alpha.length).fill(255);
  for (let i = 0; i < alpha.length; i++) {
    alpha[i] = pixels[4 * i + 3];
    if (alpha[i] === 0) continue;
    for (let part = 0; part < 3; part++) colours[3 * i + part] = pixels[4 * i + part];
  }
  return [colours, alpha];
}
