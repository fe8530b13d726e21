export { parseJson } from "./serialisers";
