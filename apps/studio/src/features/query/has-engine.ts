/** An offline page is one file to be mailed, and the engine would make it ten times the size. */
export const HAS_ENGINE: boolean = import.meta.env.MODE !== "standalone";
