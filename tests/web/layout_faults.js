// What is cut off at the side or by its box, and what is needed but lies outside the window or under something else.
export default ([scope, needed]) => {
  const isShown = (node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest(".unseen, svg, .confetti, .shrinks span");
  const name = (node) => `${node.id || node.className || node.tagName} ${node.textContent.trim().slice(0, 20)}`;
  const faults = [];
  for (const node of [document.querySelector(scope), ...document.querySelectorAll(`${scope} *`)].filter(isShown)) {
    const box = node.getBoundingClientRect();
    const hasText = [...node.childNodes].some((child) => child.nodeType === Node.TEXT_NODE && child.data.trim());
    if (box.width && (box.left < -1 || box.right > innerWidth + 1)) faults.push(`off the side: ${name(node)}`);
    if (hasText && node.clientWidth && getComputedStyle(node).textOverflow !== "ellipsis" && node.scrollWidth > node.clientWidth + 1) faults.push(`cut: ${name(node)}`);
  }
  for (const node of [...document.querySelectorAll(needed)].filter(isShown)) {
    const box = node.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (box.top < 0 || box.bottom > innerHeight + 1 || !node.contains(onTop)) faults.push(`out of view: ${name(node)}`);
  }
  return faults;
};
