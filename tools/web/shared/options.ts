// "fano manual typescript" writes this file, from the table of the options of cards.
export interface Options {
  shared: number;
  seed: number;
  vocabulary: "none" | "mixed" | "piles";
  captions: boolean;
  language: string;
  ink: "colours" | "black";
  word_colours: string[];
  font: string;
  upright: string[];
  keep_white: boolean;
  photo_frame: "rounded" | "circle" | "square";
  shape: "round" | "hexagon" | "square" | "rectangle";
  width: number;
  height: number;
  gap: number;
  rim: number;
  rotation: number;
  size_range: number;
  numbered: boolean;
  paper: string;
  bleed: number;
  crop_marks: boolean;
  outline: boolean;
  backs: boolean;
  title: string;
  box: boolean;
  card_thickness: number;
  duplex: "long" | "short";
  back_offset_x: number;
  back_offset_y: number;
  legend: boolean;
  rules: boolean;
  separate: boolean;
  pixels_wide: number;
  pixels_high: number;
  dpi: number;
}
