/** Finds a chain among the cards that a finger slid over. The server sends the possible chains. */

/**
 * Returns the longest of `chains` that `swept` contains. A tie goes to the one with the most cards.
 * @param {string[][]} chains
 * @param {string[]} swept
 * @param {(card: string) => string} kindOf Cards of one kind may stand in for one another.
 * @returns {string[] | null} Cards of `swept`.
 */
export function longestChain(chains, swept, kindOf) {
  /** @param {string[]} cards */
  const links = (cards) => new Set(cards.map(kindOf)).size;
  const longestFirst = [...chains].sort((one, other) => links(other) - links(one) || other.length - one.length);
  for (const chain of longestFirst) {
    const unused = [...swept];
    const found = chain.flatMap((link) => {
      const index = unused.findIndex((card) => kindOf(card) === kindOf(link));
      return index >= 0 ? unused.splice(index, 1) : [];
    });
    if (found.length === chain.length) return found;
  }
  return null;
}
