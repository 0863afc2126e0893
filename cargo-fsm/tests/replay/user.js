// What the tests do to a page. It uses the document only, not the page's own functions.

const user = {
  seen: [],
  find: (selector) => document.querySelector(selector),
  text: (selector) => user.find(selector).textContent,
  texts: (selector) => [...document.querySelectorAll(selector)].map((it) => it.textContent),
  see: (...values) => user.seen.push(...values),
  position: () => user.text("#position"),
  lit: () => user.texts(".state.active > .name").join(" "),
  press(key, more = {}, target = document.body) {
    target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...more }));
  },
  click(selector, text, more = {}) {
    const target = [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(text));
    target.dispatchEvent(new MouseEvent("click", { bubbles: true, ...more }));
  },
  scrub(value) {
    user.find("#scrubber").value = value;
    user.find("#scrubber").dispatchEvent(new Event("input"));
  },
  jump(text) {
    user.find("#jump").focus();
    user.find("#jump").value = text;
    user.press("Enter", {}, user.find("#jump"));
  },
  rows: () => [...document.querySelectorAll("#steps li")].map((row) => `${row.firstChild.textContent} ${row.title}`),
  bounds: (selector) => [...document.querySelectorAll(selector)].map((it) => it.getBoundingClientRect()),
  wait: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  visit: (hash) => new Promise((resolve) => {
    addEventListener("hashchange", resolve, { once: true });
    location.hash = hash;
  }),
  async report(actions) {
    await actions().catch((error) => errors.push(String(error)));
    const result = Object.assign(document.createElement("script"), { id: "result", type: "application/json" });
    result.textContent = JSON.stringify({ errors, seen: user.seen }).replaceAll("<", "\\u003c");
    document.body.append(result);
  },
};
