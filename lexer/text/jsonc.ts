export {
  createScanner,
  findNodeAtLocation,
  getNodeValue,
  type Node,
  parse as parseJsonc,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "npm:jsonc-parser@3.3.1";
