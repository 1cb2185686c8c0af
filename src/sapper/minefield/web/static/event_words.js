// Puts the game's events into sentences, for the Event Log and the status.
import { joinList, tr, trn } from "/static/lib/i18n.js";
import { other, SIDES } from "./places.js";

/** @import { Detonated, LogEntry, Moved, Side, TurnEnded } from "./messages.js" */
/** @typedef {{ isYou: (side: Side) => boolean, name: (side: Side) => string }} Names */

/** @param {number[]} faces */
export const listFaces = (faces) => joinList(faces.map(String));

/** @type {(move: Moved, names: Names) => string} */
function describeStep({ side, origin, target, face, gain }, names) {
  const [you, name] = [names.isYou(side), names.name(side)];
  if (target === "off")
    return you
      ? tr("You brought a marker off the board.")
      : tr("{name} brought a marker off the board.", { name });
  if (origin === "home")
    return you
      ? tr("You entered on a {face}.", { face })
      : tr("{name} entered on a {face}.", { name, face });
  if (gain > 0)
    return you
      ? tr("You moved forward to a {face}.", { face })
      : tr("{name} moved forward to a {face}.", { name, face });
  if (gain < 0)
    return you
      ? tr("You moved back to a {face}.", { face })
      : tr("{name} moved back to a {face}.", { name, face });
  return you
    ? tr("You moved sideways to a {face}.", { face })
    : tr("{name} moved sideways to a {face}.", { name, face });
}

/** @type {(move: Moved, names: Names) => string} */
function describeCapture({ side, sent_to, shifted }, names) {
  const [you, name] = [names.isYou(other(side)), names.name(other(side))];
  if (shifted)
    return you
      ? tr("Your marker was captured on its entry row, and so only shifted along it.")
      : tr("{name}’s marker was captured on its entry row, and so only shifted along it.", {
          name,
        });
  if (sent_to === "home")
    return you
      ? tr("Your marker was captured and went Home, as its entry row had no room.")
      : tr("{name}’s marker was captured and went Home, as its entry row had no room.", { name });
  return you
    ? tr("Your marker was captured and went back to its entry row.")
    : tr("{name}’s marker was captured and went back to its entry row.", { name });
}

/** @type {(blast: Detonated, names: Names) => string} */
function describeBlast({ face, squares, sent_home }, { isYou, name }) {
  if (squares.length === 0) return tr("The Detonator rolled {face}: nothing blew up.", { face });
  const blast = trn(
    "The Detonator rolled {face}: {count} square blew up.",
    "The Detonator rolled {face}: {count} squares blew up.",
    squares.length,
    { face },
  );
  const losses = SIDES.flatMap((side) => {
    const count = sent_home.filter(([owner]) => owner === side).length;
    if (count === 0) return [];
    return isYou(side)
      ? trn(
          "{count} of your markers was sent Home.",
          "{count} of your markers were sent Home.",
          count,
        )
      : trn(
          "{count} of {name}’s markers was sent Home.",
          "{count} of {name}’s markers were sent Home.",
          count,
          { name: name(side) },
        );
  });
  return [blast, ...losses].join(" ");
}

/** @type {(end: TurnEnded, names: Names) => string} */
function describeTurnEnd({ side, why }, names) {
  const [you, name] = [names.isYou(side), names.name(side)];
  if (why === "stopped")
    return you ? tr("You ended the turn.") : tr("{name} ended the turn.", { name });
  if (why === "no_dice")
    return you
      ? tr("Your turn ended: no active die was left.")
      : tr("{name}’s turn ended: no active die was left.", { name });
  return you
    ? tr("Your turn passed: no die had a move.")
    : tr("{name}’s turn passed: no die had a move.", { name });
}

/** @type {(event: LogEntry, names: Names) => string} Empty if it is not worth a sentence. */
export function describeEvent(event, names) {
  const [you, name] =
    "side" in event ? [names.isYou(event.side), names.name(event.side)] : [false, ""];
  switch (event.kind) {
    case "stirred":
      return "";
    case "laid":
      return tr("The board was rolled.");
    case "rolled": {
      const faces = listFaces(event.faces);
      return you
        ? tr("You rolled {faces}.", { faces })
        : tr("{name} rolled {faces}.", { name, faces });
    }
    case "set_aside": {
      const [faces, count] = [listFaces(event.faces), event.faces.length];
      return you
        ? trn("You set aside the {faces}: no move.", "You set aside the {faces}: no move.", count, {
            faces,
          })
        : trn(
            "{name} set aside the {faces}: no move.",
            "{name} set aside the {faces}: no move.",
            count,
            { name, faces },
          );
    }
    case "moved": {
      const step = describeStep(event, names);
      return event.sent_to ? `${step} ${describeCapture(event, names)}` : step;
    }
    case "rerolled":
      return you
        ? tr("You rerolled the successful die: {face}.", { face: event.face })
        : tr("{name} rerolled the successful die: {face}.", { name, face: event.face });
    case "turn_ended":
      return describeTurnEnd(event, names);
    case "detonated":
      return describeBlast(event, names);
    case "refilled":
      if (event.squares.length === 0) return "";
      return trn(
        "New dice for {count} square, frozen for this round.",
        "New dice for {count} squares, frozen for this round.",
        event.squares.length,
      );
    case "won":
      return you ? tr("You won!") : tr("{name} won!", { name });
  }
}
