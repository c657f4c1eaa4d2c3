// How this bot plays. The nim-sum is the XOR of the heaps, and the player to move loses against
// best play exactly when it is zero (Bouton, 1901).
//
// A won game it finishes soonest. A lost one it makes as long as its clock can pay for, so that the
// opponent has the most chances to slip. A turn is one read, a table look-up for each heap, and one
// write. Below come the strategy, the clock, the judge's lines, the session and main.
