// The browser's half of walk.py. Each function is one round trip, since a walk makes thousands.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const texts = (selector) => all(selector).map((node) => node.textContent);
  const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
  let now = 0;

  async function until(holds) {
    for (let tries = 0; tries < 3000 && !holds(); tries++) await pause(10);
  }

  function pressAt(clientX, clientY) {
    const target = document.elementFromPoint(clientX, clientY);
    for (const type of ["pointerdown", "mousedown", "click"]) {
      const event = new MouseEvent(type, { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
      target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: now }));
    }
    return target;
  }

  /** Taps the one that lies at `share` of the shown controls, and the same spot again after `apart` ms, if given. */
  async function tap([selector, share, apart]) {
    await until(() => all(selector).length);
    const control = all(selector)[Math.floor(share * all(selector).length)];
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    now = Math.max(now, performance.now()) + 1000;
    if (!control.contains(pressAt(x + width / 2, y + height / 2))) throw Error(`${selector} is covered`);
    if (apart) {
      await pause(apart);
      now += apart;
      pressAt(x + width / 2, y + height / 2);
    }
    return { value: control.value, row: all("#rounds li").indexOf(control.closest("li")) };
  }

  /** What the screen shows once it has drawn this version, and closed its sheets. */
  async function shown(version) {
    const { page } = await import("/static/core/page.js");
    await until(() => page.isOnline && page.server.version === version && !page.sheets.length);
    return {
      version: page.server.version,
      trouble: texts(".notice span").filter((words) => !words.includes("turn the voice on")),
      words: texts("#headline, #detail").join(" "),
      score: texts(".score b").map(Number),
      cards: all(".laid [data-card]").map((card) => card.dataset.card),
      to_lay: all(".to-lay .card").length,
      offered: all("main button, .question").map(({ id }) => id).filter((id) => id && id !== "use-phone"),
    };
  }

  window.walk = { tap, shown };
  sessionStorage.setItem("films", "false");
})();
