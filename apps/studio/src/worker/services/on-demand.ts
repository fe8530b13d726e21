import * as collisions from "./collisions";
import * as compare from "./compare";
import * as importOptions from "./import-options";
import * as inventory from "./inventory";
import * as library from "./library";
import * as search from "./search";

/** Services that the first screen does not need. They are fetched when one of them is first asked for. */
export const ON_DEMAND = { ...collisions, ...compare, ...importOptions, ...inventory, ...library, ...search };
