from pi_app.games.attunement.game import GAME
from pi_app.table.follower import Follower


class SeqsRead(Follower):
    reads = 0

    def _reset(self):
        self._seqs = []

    def _read(self, entry):
        self._seqs.append(entry.seq)
        self.reads += 1

    def seqs(self):
        with self._caught_up():
            return list(self._seqs)


def test_a_follower_reads_each_entry_once_until_it_is_rebuilt(game):
    follower = SeqsRead(game.table, GAME)
    game.attune("Melita", "Devotion")
    assert follower.seqs() == [1]
    game.attune("Thugga", "Passion")
    assert (follower.seqs(), follower.reads) == ([1, 2], 2)

    follower.rebuild()

    assert (follower.seqs(), follower.reads) == ([1, 2], 4)
