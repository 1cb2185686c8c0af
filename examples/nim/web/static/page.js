import { createController } from "/static/match/controller.js";
import { draw } from "./scene.js";

const controller = createController("nim");
for (const button of document.querySelectorAll("[data-count]")) {
  const count = Number(button.getAttribute("data-count"));
  button.addEventListener("click", () => controller.move({ kind: "take", count }));
}
controller.start({ draw, prompt: () => "take some stones." });
