// Marks on a canvas: for the preview, for PNG files, and for the engine to trace.
import { present } from "./helpers";
import type { Mark, Pictures } from "./marks";
import { type Canvas, chooseFont, linesOf, shapedSize } from "./text";

function paintOne(canvas: Canvas, mark: Mark, pictures: Pictures<ImageBitmap>): void {
  switch (mark.kind) {
    case "path":
      canvas.fillStyle = canvas.strokeStyle = mark.colour;
      canvas.lineWidth = mark.thickness;
      canvas.setLineDash(mark.dash > 0 ? [mark.dash] : []);
      if (mark.thickness > 0) canvas.stroke(new Path2D(mark.path));
      else canvas.fill(new Path2D(mark.path));
      break;
    case "words":
      canvas.translate(mark.x, mark.y);
      canvas.scale(mark.style.size / shapedSize, mark.style.size / shapedSize);
      canvas.fillStyle = mark.colour;
      chooseFont(canvas, mark.style, mark.text);
      for (const line of linesOf(mark.text, mark.style))
        canvas.fillText(line.text, line.x, line.baseline);
      break;
    case "picture": {
      const { width, height, clip, border, border_colour, image } = present(
        pictures.get(mark.index),
      );
      const edge = new Path2D(clip ?? "");
      if (clip !== null) canvas.clip(edge);
      canvas.drawImage(image, 0, 0, width, height);
      Object.assign(canvas, { strokeStyle: border_colour, lineWidth: border, lineJoin: "round" });
      if (border > 0) canvas.stroke(edge);
      break;
    }
    case "group":
      canvas.translate(mark.x, mark.y);
      canvas.rotate(mark.angle);
      canvas.scale(mark.scale, mark.scale);
      if (mark.clip) canvas.clip(new Path2D(mark.clip));
      paint(canvas, mark.marks, pictures);
  }
}

export function paint(canvas: Canvas, marks: Mark[], pictures: Pictures<ImageBitmap>): void {
  for (const mark of marks) {
    canvas.save();
    paintOne(canvas, mark, pictures);
    canvas.restore();
  }
}
