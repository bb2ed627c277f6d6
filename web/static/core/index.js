// What every screen needs: the renderer, the state, the referee and the words.
export * from "../vendor/lit-html.js";
export * from "./api.js";
export * from "./page.js";
export * from "./words.js";
