import { EVENT_TABLES } from "./event-tables";
import { RECORDING_COLUMN, sqlTypeOf } from "./table";
import { TABLES } from "./tables";
import { VIEWS } from "./views";

export interface TableDescription {
  readonly name: string;
  readonly about: string;
  /** Whether it is the table of the event type of its name. */
  readonly ofEvents: boolean;
  readonly columns: readonly { readonly name: string; readonly type?: string }[];
}

/** Every view and table, for an editor to list without starting the engine. */
export const SCHEMA: readonly TableDescription[] = [
  ...VIEWS.map(({ name, about, columns }) => ({
    name,
    about,
    ofEvents: false,
    columns: columns.map((column) => ({ name: column })),
  })),
  ...TABLES.map((table) => ({
    name: table.name,
    about: table.about,
    ofEvents: EVENT_TABLES.includes(table),
    columns: [RECORDING_COLUMN, ...table.columns].map(({ name, layout }) => ({
      name,
      type: sqlTypeOf(layout),
    })),
  })),
];
