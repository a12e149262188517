// A script of its own, in old JavaScript, that runs after the page's. If that could not even be
// parsed, or lacks what it needs, the user is told so and is not left with a blank page.
const root = document.getElementById("app");
if (root && !root.hasAttribute("data-started")) {
  const problem = root.appendChild(document.createElement("p"));
  problem.className = "problem";
  problem.textContent = tooOldTexts[navigator.language.split("-")[0]] ?? tooOldTexts.en ?? "";
}
export {};
