// Cards, pages and symbols on the screen.
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Form, Size } from "../../shared/calls";
import { present } from "../../shared/helpers";
import type { Page } from "../../shared/marks";
import { paint } from "../../shared/paint";
import { builtIns, thumbnails } from "../deck/library";
import type { Cuts, Face } from "../deck/printing";
import { svgUrl } from "../deck/vectors";

type Draw = (canvas: CanvasRenderingContext2D) => void;

interface DrawingProps {
  /** It is drawn again when this is another object. */
  subject: object;
  size: Size;
  pixels: number;
  draw: Draw;
  label?: string;
}

function Drawing({ subject, size, pixels, draw, label }: DrawingProps): VNode {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const canvas = present(element.current);
    const scale = (pixels * Math.min(devicePixelRatio, 2)) / Math.max(size.width, size.height);
    canvas.width = Math.ceil(size.width * scale);
    canvas.height = Math.ceil(size.height * scale);
    // Painting waits until it is nearly in view, which leaves the processor to the layout.
    const watcher = new IntersectionObserver(
      (sightings) => {
        if (!sightings.some((sighting) => sighting.isIntersecting)) return;
        watcher.disconnect();
        const context = present(canvas.getContext("2d"));
        context.imageSmoothingQuality = "medium";
        context.scale(scale, scale);
        draw(context);
      },
      { rootMargin: "30%" },
    );
    watcher.observe(canvas);
    return () => {
      watcher.disconnect();
      // An iPhone allows only so much memory for all canvases, and is slow to free it.
      canvas.width = canvas.height = 0;
    };
  }, [subject, pixels]);
  return label ? (
    <canvas ref={element} role="img" aria-label={label} />
  ) : (
    <canvas ref={element} aria-hidden />
  );
}

export function CardFace({
  face,
  pixels,
  label,
}: {
  face: Face;
  pixels: number;
  label?: string;
}): VNode {
  const draw: Draw = (canvas) => {
    const edge = new Path2D(face.card.edge);
    canvas.translate(face.card.width / 2, face.card.height / 2);
    canvas.fillStyle = "white";
    canvas.fill(edge);
    canvas.clip(edge);
    paint(canvas, face.marks, face.cuts);
    Object.assign(canvas, { strokeStyle: "#2b254033", lineWidth: face.card.width / 90 }).stroke(
      edge,
    );
  };
  return <Drawing subject={face} size={face.card} pixels={pixels} draw={draw} label={label} />;
}

export function Sheet(props: { page: Page; cuts?: Cuts; pixels: number; label: string }): VNode {
  const { page, cuts = new Map(), pixels, label } = props;
  const draw: Draw = (canvas) => paint(canvas, page.marks, cuts);
  return <Drawing subject={page} size={page} pixels={pixels} draw={draw} label={label} />;
}

/** It is decoration: its name is always beside it. */
export function Thumbnail({ form }: { form: Form }): VNode {
  if (form.built_in) return <img alt="" src={svgUrl(present(builtIns.get(form.built_in)).svg)} />;
  if (form.picture) return <PictureThumbnail key={form.picture} path={form.picture} />;
  // The letters shrink until the longest word fits on a line.
  const longest = Math.max(
    ...present(form.word)
      .split(/\s/)
      .map((word) => word.length),
  );
  return (
    <span class="word" aria-hidden dir="auto">
      <span style={{ "--letters": longest }}>{form.word}</span>
    </span>
  );
}

function PictureThumbnail({ path }: { path: string }): VNode {
  const cut = useComputed(() => thumbnails.value.get(path)).value;
  if (!cut) return <span class="waiting" />;
  const draw: Draw = (canvas) =>
    paint(canvas, [{ kind: "picture", index: 0 }], new Map([[0, cut]]));
  return <Drawing subject={cut} size={cut} pixels={80} draw={draw} />;
}
