// What the screens are made of.
export * from "./cards.js";
export * from "./controls.js";
export * from "./pictures.js";
export * from "./sheet.js";
