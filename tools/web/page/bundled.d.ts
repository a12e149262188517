// What build.js supplies.
declare module "*.svg" {
  const url: string;
  export default url;
}

declare module "*.css";

declare const tooOldTexts: Record<string, string | undefined>;
declare const translations: Record<string, Record<string, string> | undefined>;
