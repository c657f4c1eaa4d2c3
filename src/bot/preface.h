// How this bot plays. The nim-sum is the XOR of the heaps, and the player to move loses against
// best play exactly when it is zero (Bouton, 1901).
//
//   In a won position it finishes in the fewest moves.
//   In a lost one it makes the game as long as it can, so that the opponent has the most chances to
//   slip. If the judge charges too much for so many turns, it fits the game to its clock.
//
// A turn is one read, a fixed number of steps for each byte and heap, and one write.
// Below come the strategy, the clock, the judge's lines, the session and main.
