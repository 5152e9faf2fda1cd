// Turns the script on in browsers that can run it: Chrome 107, Firefox 110, Safari 16 and later.
// Older ones keep the page that needs no script. This file must use no syntax that they lack.
if (
  window.CSS &&
  CSS.supports("width", "1cqw") &&
  window.SubmitEvent &&
  HTMLFormElement.prototype.requestSubmit &&
  Array.prototype.at
) {
  document.documentElement.className = "scripting";
}
