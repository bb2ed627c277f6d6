import { explain, post } from "./api.js";

export function open(dialog) {
  dialog.querySelector(".problem").textContent = "";
  dialog.showModal();
}

/** Closes the dialog if the server agrees. Otherwise it stays open with what was entered, and says why. */
export async function submit(dialog, path, fields) {
  try {
    await post(path, fields);
    dialog.close();
    return true;
  } catch (error) {
    dialog.querySelector(".problem").textContent = explain(error);
    return false;
  }
}

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
