// The globals of Django's JavaScript catalog.

declare function gettext(message: string): string;
declare function pgettext(context: string, message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(message: string, values: object, named: true): string;
