import { type Item, total } from "./cart";

// An old error, which no edit should be blamed for.
export const currency: string = 978;

export function receipt(items: Item[]): string {
  const sum = total(items);
  return `${(sum / 100).toFixed(2)} ${currency}`;
}
