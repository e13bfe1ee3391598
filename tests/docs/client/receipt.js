// node receipt.js RECEIPT_URL JWKS_URL prints what the receipt says, if its signature holds.
import { compactVerify, createRemoteJWKSet } from "jose";

const [receiptUrl, keysUrl] = process.argv.slice(2);
const { receipt } = await (await fetch(receiptUrl)).json();
const { payload } = await compactVerify(receipt, createRemoteJWKSet(new URL(keysUrl)), { algorithms: ["EdDSA"] });
console.log(new TextDecoder().decode(payload));
