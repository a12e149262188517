// What the page has to tell after an action, until it is dismissed.
import { signal } from "@preact/signals";

export const notices = signal<string[]>([]);

export function tell(text: string): void {
  if (!notices.value.includes(text)) notices.value = [...notices.value, text];
}
