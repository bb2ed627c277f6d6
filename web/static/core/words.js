// Texts in the page's language, from the catalogue that the server uses too.
import { boot } from "./page.js";

const plurals = new Intl.PluralRules(boot.language);
/** The order of a catalogue's plural forms. */
const FORMS = ["one", "few", "many"];

/** @param {string} text @param {Record<string, unknown>} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));

/** @param {string} text */
export const _ = (text, values = {}) => filled(boot.texts[text]?.[0] ?? text, values);

/** @param {string} singular @param {string} plural @param {number} count */
export function ngettext(singular, plural, count) {
  const forms = boot.texts[singular] ?? [singular, plural];
  return filled(forms[FORMS.indexOf(plurals.select(count))] ?? forms[1], { count });
}
