// What Streamlit cannot be asked to do from Python. This runs once in each browser tab.
if (!window.anneLab) {
  window.anneLab = true;

  // One history entry for each thing that the user does. Streamlit makes two for a change of
  // page, one for the path and one for the query, so the second replaces the first.
  let hasActed = false;
  for (const action of ["pointerdown", "click", "keydown", "change", "drop"]) {
    addEventListener(action, () => { hasActed = true; }, true);
  }
  addEventListener("popstate", () => { hasActed = false; });
  const [push, replace] = [history.pushState, history.replaceState].map(x => x.bind(history));
  const place = () => location.pathname + new URLSearchParams(location.search).get("step");
  const move = (how, entry) => {
    const before = place();
    how(...entry);
    if (place() !== before) document.querySelector(".stMain")?.scrollTo(0, 0);
  };
  history.replaceState = (...entry) => move(replace, entry);
  history.pushState = (...entry) => {
    move(hasActed ? push : replace, entry);
    hasActed = false;
  };

  // After a restart or a laptop's sleep the server has forgotten the page, and would ignore the
  // next thing that the user does. So the address is opened again, as Back would open it.
  const app = document.querySelector(".stApp");
  new MutationObserver(() => {
    const isBack = app.dataset.testConnectionState === "CONNECTED";
    if (isBack) dispatchEvent(new PopStateEvent("popstate"));
  }).observe(app, {attributeFilter: ["data-test-connection-state"]});

  // A double click on a button is one click: by the second, another button may be in its place.
  addEventListener("click", (event) => {
    const isButton = event.target.closest(".stButton, .stFormSubmitButton");
    if (event.detail > 1 && isButton && !event.target.closest(".stBottom")) {
      event.stopPropagation();
    }
  }, true);

  // A clicker steps through a tour wherever the focus is: a switch or a table would keep the key.
  addEventListener("keydown", (event) => {
    const name = {PageDown: "next", PageUp: "previous"}[event.key];
    const button = name && document.querySelector(`.st-key-tour-${name} button`);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  }, true);
}
