import { post, Refusal } from "/static/lib/api.js";
import { find } from "/static/lib/dom.js";
import { isSecondPress } from "/static/lib/presses.js";

/**
 * Connects "Retry move", which goes to a new game from just before the fatal click.
 * @param {() => string} roomApi The address of the lost game in the API.
 * @param {(refusal: string) => void} showRefusal
 */
export function watchTryAgain(roomApi, showRefusal) {
  const button = find("#try-again", HTMLButtonElement);
  let asking = false;
  button.addEventListener("click", async () => {
    if (asking || isSecondPress()) return; // It would make another game.
    asking = true;
    try {
      location.assign((await post(`${roomApi()}/review/try-again`)).address);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showRefusal(error.message);
    } finally {
      asking = false;
    }
  });
}
