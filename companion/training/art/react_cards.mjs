// Writes each card of @letele/playing-cards, which ships them as React components, as an SVG file.
// Usage: node react_cards.mjs MODULE FOLDER
import { readFileSync, writeFileSync } from "node:fs";

const [modulePath, folder] = process.argv.slice(2);
const CAMEL_CASE_IN_SVG = new Set(["viewBox", "preserveAspectRatio", "patternUnits"]);

function attribute([key, value]) {
  const dashed = key.replace("xlinkHref", "href").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return value === undefined || key === "xmlnsXlink" ? "" : ` ${CAMEL_CASE_IN_SVG.has(key) ? key : dashed}="${value}"`;
}

globalThis._extends = Object.assign;
globalThis.React = {
  createElement: (tag, props, ...children) =>
    `<${tag}${Object.entries(props ?? {}).map(attribute).join("")}>${children.join("")}</${tag}>`,
};

const source = readFileSync(modulePath, "utf8").replace(/^import .*$/gm, "");
const components = await import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`);
for (const [name, draw] of Object.entries(components)) {
  writeFileSync(`${folder}/${name.toUpperCase()}.svg`, draw({}));
}
