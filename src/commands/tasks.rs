//! How to do a whole job, for `help`: the few lines that it takes, in order.

pub struct HowTo {
    /// The first is the one that is listed.
    pub names: &'static [&'static str],
    /// What each step does, and what to type. One that starts with `chs` is for the shell.
    pub steps: &'static [(&'static str, &'static str)],
}

pub const TASKS: &[HowTo] = &[
    HowTo {
        names: &["prepare", "preparation", "repertoire"],
        steps: &[
            (
                "See what an opponent plays with Black:",
                "games club.pgn | where side rival == black | tally opening family",
            ),
            (
                "Make one tree of those games, and read it:",
                "load (games club.pgn | where side rival == black | tree); outline",
            ),
            ("Add your own moves to it, and keep it:", "e4 c5 c3; save repertoire.pgn"),
            ("Learn it by heart, a little each day:", "chs drill repertoire.pgn --as white"),
        ],
    },
    HowTo {
        names: &["improve", "mistakes", "blunders"],
        steps: &[
            ("Have the engine go through one game:", "load club.pgn 3; review; save reviewed.pgn"),
            (
                "Step through what it found, with `back` and `next` or as slides:",
                "chs present reviewed.pgn",
            ),
            (
                "Or have it go through several:",
                "games club.pgn | last 2 | edit { review } | save latest.pgn",
            ),
        ],
    },
    HowTo {
        names: &["clean", "tidy", "duplicates", "rename", "names"],
        steps: &[
            ("List the faults in a file:", "chs check club.pgn"),
            ("See how the players' names are spelt:", "games club.pgn | players | sort $it.name"),
            (
                "Mend one, and the same for Black:",
                "games club.pgn | edit { if tag White == \"rival\" { tag White \"Rival, R\" } } | save named.pgn",
            ),
            (
                "Join the copies of a game, drop the clocks, and add the codes of the openings:",
                "games club.pgn | merge copies | edit { strip clocks; tag ECO (eco) } | save clean.pgn",
            ),
        ],
    },
    HowTo {
        names: &["worksheet", "handout"],
        steps: &[
            (
                "Find puzzles in your games:",
                "games club.pgn | first 6 | puzzles | save puzzles.pgn",
            ),
            (
                "Make a page that takes answers, and that a browser prints as a sheet:",
                "chs export puzzles.pgn -o sheet.html --per-page 6",
            ),
            ("A lesson makes one too:", "chs export mate-in-two -o mates.html --per-page 6"),
        ],
    },
    HowTo {
        names: &["class", "teach", "exercises"],
        steps: &[
            ("Show a lesson on a projector, built in or your own:", "chs present brigadier"),
            ("Show what an exercise must print (`replay`, `score`, `reach`):", "chs reach k 5"),
            (
                "Test a solution, and see where it fails. Give its file, as `reach.py`, or the command that runs it; `*.py` marks the whole class:",
                "chs grade reach -- chs reach",
            ),
        ],
    },
];
