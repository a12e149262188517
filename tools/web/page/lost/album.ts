// The worker that reads the photos of cards. It keeps the cards that it has found, so that a new
// photo costs only its own time. Its jobs take turns, since each builds on the one before.
import type { Remote } from "comlink";

import type { Answer, Correction, CutOutPlace } from "../../shared/calls";
import type { CardsWorker } from "../../workers/cards.worker";
import { brokenBy, BrokenPicture, copyOf } from "../deck/library";
import { startWorker } from "../deck/pool";
import { t } from "../language";
import { speech } from "../speech";
import type { Watch } from "../task";

let started: ReturnType<typeof startWorker> | undefined;
/** The paths of the photos that the worker has. */
let held = new Set<string>();
let lastJob: Promise<unknown> = Promise.resolve();

/** The address of a small copy of each photo, by its path. */
export const shownPhotos = new Map<string, string>();

function inTurn<Result>(
  { signal }: Watch,
  job: (worker: Remote<CardsWorker>) => Promise<Result>,
): Promise<Result> {
  const run = async (): Promise<Result> => {
    signal.throwIfAborted();
    const { worker, thread } = await (started ??= startWorker());
    await worker.speak(await speech());
    try {
      return await job(worker);
    } catch (error) {
      // After a failure of the engine's, what it holds is not known.
      if (!(error instanceof BrokenPicture)) {
        thread.terminate();
        started = undefined;
        held = new Set();
      }
      throw error;
    }
  };
  return (lastJob = lastJob.then(run, run));
}

async function add(worker: Remote<CardsWorker>, path: string): Promise<void> {
  try {
    const { file, jpegSize } = await copyOf(path);
    const small = await worker.addPhoto(path, { file, jpegSize });
    if (!shownPhotos.has(path)) shownPhotos.set(path, URL.createObjectURL(small));
    held.add(path);
  } catch (error) {
    throw await brokenBy(error, path);
  }
}

export async function readPhotos(
  paths: string[],
  corrections: Correction[],
  watch: Watch,
): Promise<Answer<"read_photos">> {
  for (const [done, path] of paths.entries()) {
    watch.report(t("Looking for cards…"), done / (paths.length + 1));
    await inTurn(watch, async (worker) => (held.has(path) ? undefined : add(worker, path)));
  }
  watch.report(t("Comparing the symbols…"), paths.length / (paths.length + 1));
  return inTurn(watch, async (worker) => {
    const answer = await worker.ask("read_photos", { paths, corrections });
    held = new Set(paths);
    return answer as Answer<"read_photos">;
  });
}

/** Of the photos that were read last. */
export function cutOutFiles(places: CutOutPlace[], watch: Watch): Promise<Blob[]> {
  return inTurn(watch, (worker) => worker.cutOuts(places));
}
