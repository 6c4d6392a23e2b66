// What preferences.js gives every page. After a change, the document gets a "preferenceschange" event.

declare const preferences: {
  isOn(name: string): boolean;
  set(name: string, on: boolean): void;
};
