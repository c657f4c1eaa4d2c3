// How this bot plays. The nim-sum is the XOR of the heaps. The player to move loses against best
// play exactly when it is zero (Bouton, 1901): that position is "lost", and any other is "won".
//
// The bot plays the move that a tablebase would: the fastest win, or the longest loss, which gives
// the opponent the most chances to slip. It departs from that in one case only. If the position is
// lost, and the judge charges so much for a turn that our clock would run out first, the bot
// shortens the game. A slip is worth nothing without the time to play out the win.
//
// A turn is one read, a table look-up for each heap, and one write. Below, in order:
//   strategy_*    the two rules, as a score for each heap
//   position_*    the heaps, and their nim-sum, which is kept from move to move
//   move_table_*  the choice of a move, given the turns that the clock can pay for
//   ledger_*      how many turns that is
//   then the reading of lines, the text of replies, the session that joins all these, and main.
