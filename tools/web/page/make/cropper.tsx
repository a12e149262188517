// A window on a picture, moved by dragging or with the arrow keys.
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Form } from "../../shared/calls";
import { present } from "../../shared/helpers";
import { thumbnails } from "../deck/library";
import { svgUrl } from "../deck/vectors";
import { t } from "../language";

interface CropperProps {
  form: Form;
  /** Of the window, if it is not the picture's own. */
  aspect?: number;
  isRound?: boolean;
  set: (form: Form) => void;
}

type Pair = [number, number];

const mostZoom = 20;

export function wasCroppedUnasked({ picture = "", centre, zoom }: Form): boolean {
  return !centre && !zoom && thumbnails.value.get(picture)?.bitmap?.crop.centre !== undefined;
}

export function Cropper({ form, aspect, isRound, set }: CropperProps): VNode | null {
  const cut = thumbnails.value.get(present(form.picture));
  const url = useSignal("");
  /** Until the finger is lifted, the deck is left alone. */
  const moving = useSignal<{ centre: Pair; zoom: number } | null>(null);
  const grip = useRef<Pair | null>(null);
  useEffect(() => {
    if (!cut) return;
    const { source } = cut;
    const made =
      source.kind === "vector" ? svgUrl(source.svg) : URL.createObjectURL(source.working);
    url.value = made;
    return () => URL.revokeObjectURL(made);
  }, [cut !== undefined, form.picture]);
  if (!cut || !url.value) return null;

  const { source, part } = cut;
  const crop = (form.centre ?? form.zoom) ? form : (cut.bitmap?.crop ?? {});
  const box = part.window;
  const narrowing = ((aspect ?? source.width / source.height) * source.height) / source.width;
  const widest: Pair = [Math.min(1, narrowing), Math.min(1, 1 / narrowing)];
  // The frame starts around what prints, which for a drawing is its ink and not its page.
  const fitting = Math.max(1, Math.min(widest[0] / box[2], widest[1] / box[3], mostZoom));
  const zoom = moving.value?.zoom ?? crop.zoom ?? (crop.centre ? 1 : fitting);
  const size: Pair = [widest[0] / zoom, widest[1] / zoom];
  const inside = (spot: Pair): Pair =>
    spot.map((share, i) => Math.min(Math.max(share, size[i] / 2), 1 - size[i] / 2)) as Pair;
  const centre = inside(
    moving.value?.centre ?? crop.centre ?? [box[0] + box[2] / 2, box[1] + box[3] / 2],
  );
  const settle = (): void => {
    if (moving.value) set({ ...form, ...moving.value });
    moving.value = grip.current = null;
  };
  const spotOf = ({ currentTarget, clientX, clientY }: PointerEvent): Pair => {
    const { x, y, width, height } = (currentTarget as Element).getBoundingClientRect();
    return [(clientX - x) / width, (clientY - y) / height];
  };
  const drag = (event: PointerEvent): void => {
    const [spot, offset] = [spotOf(event), grip.current];
    if (offset) moving.value = { centre: inside([spot[0] - offset[0], spot[1] - offset[1]]), zoom };
  };
  const steps: Record<string, Pair | undefined> = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  // Until it is moved, a frame that was drawn around the whole photo is shown so.
  const isAround = !moving.value && crop !== form && Math.max(box[2], box[3]) > 1;
  const shown = isAround ? box : [centre[0] - size[0] / 2, centre[1] - size[1] / 2, ...size];
  const percent = (share: number): string => `${100 * share}%`;
  return (
    <div class="cropper">
      <div
        class="crop-area"
        role="application"
        aria-label={t("Drag the frame, or move it with the arrow keys.")}
        tabIndex={0}
        style={{ width: `min(100%, ${(40 * source.width) / source.height}vh)` }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          const offset = spotOf(event).map((share, i) => share - centre[i]) as Pair;
          grip.current = offset.every((way, i) => Math.abs(way) < size[i] / 2) ? offset : [0, 0];
          if (offset !== grip.current) drag(event);
        }}
        onPointerMove={drag}
        onPointerUp={settle}
        onPointerCancel={settle}
        onKeyDown={(event) => {
          const step = steps[event.key];
          if (!step) return;
          event.preventDefault();
          moving.value = {
            centre: inside(centre.map((share, i) => share + (step[i] * size[i]) / 12) as Pair),
            zoom,
          };
        }}
        onKeyUp={settle}
      >
        <img alt="" src={url.value} draggable={false} />
        <div
          class={isRound ? "crop-window is-round" : "crop-window"}
          style={{
            left: percent(shown[0]),
            top: percent(shown[1]),
            width: percent(shown[2]),
            height: percent(shown[3]),
          }}
        />
      </div>
      <p class="hint" aria-hidden>
        {t("Drag the frame, or move it with the arrow keys.")}
      </p>
      <div class="row">
        <label class="zoom">
          {t("Zoom")}
          <input
            type="range"
            max={Math.log2(mostZoom)}
            step={0.05}
            value={Math.log2(zoom)}
            aria-valuetext={`${zoom.toFixed(1)}×`}
            onInput={({ currentTarget }) =>
              (moving.value = { centre, zoom: 2 ** currentTarget.valueAsNumber })
            }
            onChange={settle}
          />
        </label>
        <button onClick={() => set({ ...form, centre: undefined, zoom: undefined })}>
          {t("Automatic")}
        </button>
      </div>
    </div>
  );
}
