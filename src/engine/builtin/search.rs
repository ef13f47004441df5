//! Alpha-beta search, as negamax: a position is worth the most that any move takes from the other
//! side. `alpha` is what the mover is already sure of elsewhere, and `beta` what the other side
//! will never allow, so a move that reaches `beta` ends the search of its position.

use std::ops::ControlFlow::Continue;
use std::time::Instant;

use super::evaluate::{evaluate, force};
use super::level::Handicap;
use super::node::{MATE, MAX_PLY, SLOWEST_MATE, SearchNode, shift_mate};
use super::order::{MoveOrder, exchange_wins, gain};
use super::pruning::{Candidate, Outlook};
use super::table::{Bound, TableEntry, TranspositionTable, hash};
use crate::base::interrupt;
use crate::chess::{DrawRule, Move, Role};
use crate::engine::history::History;
use crate::engine::searcher::Limit;

/// The limit was reached, or Ctrl-C pressed.
pub struct Stopped;

type Searched = Result<i32, Stopped>;

/// What the search keeps for each ply of the line that it is in.
#[derive(Clone, Default)]
struct PlyFrame {
    /// With their priorities. Those that have been tried come first.
    moves: Vec<(Move, i32)>,
    /// The best line from here.
    line: Vec<Move>,
    outlook: Outlook,
}

pub struct Search<'a> {
    table: &'a mut TranspositionTable,
    order: &'a mut MoveOrder,
    handicap: Handicap,
    limit: Limit,
    began: Instant,
    pub nodes: u64,
    root: SearchNode,
    /// That of the current search of the root.
    depth: i32,
    /// The hashes of the game's positions up to the root, and then of the line being searched.
    path: Vec<u64>,
    root_index: usize,
    frames: Vec<PlyFrame>,
    /// First moves to leave out, since they have their lines already.
    pub excluded: Vec<Move>,
    /// The best first move so far, with its value and line.
    pub best: Option<(i32, Vec<Move>)>,
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a mut TranspositionTable,
        order: &'a mut MoveOrder,
        history: &History,
        limit: Limit,
        handicap: Handicap,
    ) -> Search<'a> {
        let mut path: Vec<_> = history.earlier().map(|position| hash(&position)).collect();
        let root_index = path.len();
        path.resize(root_index + MAX_PLY + 1, 0);
        Search {
            table,
            order,
            handicap,
            limit,
            began: Instant::now(),
            nodes: 0,
            root: SearchNode::new(*history.position(), 0, Move::PASS),
            depth: 0,
            path,
            root_index,
            frames: vec![PlyFrame::default(); MAX_PLY + 2],
            excluded: Vec::new(),
            best: None,
        }
    }

    /// Finds [`Search::best`]. A narrow window around the last value is quicker, if it holds.
    pub fn aspire(&mut self, depth: i32, guess: i32) -> Result<(), Stopped> {
        self.depth = depth;
        let (root, mut margin) = (self.root, if depth < 5 { 2 * MATE } else { 25 });
        let (mut alpha, mut beta) = ((guess - margin).max(-MATE), (guess + margin).min(MATE));
        loop {
            let value = self.search(&root, depth, alpha, beta)?;
            margin *= 2;
            match value {
                _ if value <= alpha => alpha = (value - margin).max(-MATE),
                _ if value >= beta => beta = (value + margin).min(MATE),
                _ => return Ok(()),
            }
        }
    }

    fn search(&mut self, node: &SearchNode, depth: i32, alpha: i32, beta: i32) -> Searched {
        // A check is forcing, so it is followed one ply further.
        let mut depth = depth.max(0) + i32::from(node.in_check && node.ply > 0);
        if depth == 0 {
            return self.quiesce(node, 0, alpha, beta);
        }
        if let Some(value) = self.enter(node)? {
            return Ok(value);
        }
        // Most positions are only asked whether they reach `beta`, and may answer by a shortcut.
        let is_principal = beta - alpha > 1;
        let known = self.table.get(node.hash);
        if !is_principal && let Some(value) = node.settled(known, depth, beta) {
            return Ok(value);
        }
        // Nothing from here can beat a mate that is already nearer.
        if node.ply > 0 && alpha >= MATE - node.ply as i32 - 1 {
            return Ok(alpha);
        }
        let estimate = if node.in_check { -MATE } else { self.estimate(node) };
        let is_improving = node.ply < 2 || estimate > self.frames[node.ply - 2].outlook.estimate;
        self.frames[node.ply].outlook = Outlook { estimate, is_improving };
        let may_prune = !is_principal && self.is_selective();
        if may_prune && let Some(value) = self.stands_too_well(node, depth, beta)? {
            return Ok(value);
        }
        let favourite = known.and_then(|entry| entry.best);
        // With no move to try first the search would be slow: a shallower one will find that move.
        depth -= i32::from(favourite.is_none() && depth >= 4 && node.ply > 0);
        self.search_moves(node, favourite, depth, alpha, beta)
    }

    fn search_moves(
        &mut self,
        node: &SearchNode,
        favourite: Option<Move>,
        depth: i32,
        mut alpha: i32,
        beta: i32,
    ) -> Searched {
        let (mut value, mut best, is_principal) = (-MATE, None, beta - alpha > 1);
        let count = self.generate(node, favourite, true);
        if count == 0 {
            return Ok(node.without_moves());
        }
        for tried in 0..count {
            let m = self.next_move(node.ply, tried);
            let is_forcing = m.changes_material() || node.position.gives_check(m);
            let outlook = self.frames[node.ply].outlook;
            let candidate = Candidate { node, outlook, played: m, is_forcing, tried, depth };
            let may_skip = value > -SLOWEST_MATE && node.ply > 0 && self.is_selective();
            if may_skip && candidate.is_hopeless(alpha) {
                continue;
            }
            let child = node.after(m);
            // The first move is likely the best. Of the others it is enough to show that they are
            // no better, and of the late ones with a shallower search.
            let mut found = alpha + 1;
            if tried > 0 {
                let less = match self.is_selective() {
                    true => candidate.reduction(self.order, is_principal),
                    false => 0,
                };
                found = -self.search(&child, depth - 1 - less, -alpha - 1, -alpha)?;
                if found > alpha && less > 0 {
                    found = -self.search(&child, depth - 1, -alpha - 1, -alpha)?;
                }
            }
            if tried == 0 || found > alpha && is_principal {
                found = -self.search(&child, depth - 1, -beta, -alpha)?;
            }
            value = value.max(found);
            if found > alpha {
                (alpha, best) = (found, Some(m));
                self.record_line(node.ply, m, found, is_principal);
            }
            if found >= beta {
                if !m.changes_material() {
                    let earlier = self.frames[node.ply].moves[..tried].iter().map(|&(m, _)| m);
                    self.order.reward(node.setting(), depth, m, earlier);
                }
                break;
            }
        }
        self.remember(node, best, value, depth, beta);
        Ok(value)
    }

    /// Quiescence: plays out the captures, so that no position is judged in mid-exchange.
    fn quiesce(&mut self, node: &SearchNode, captures: u32, mut alpha: i32, beta: i32) -> Searched {
        if let Some(value) = self.enter(node)? {
            return Ok(value);
        }
        let known = self.table.get(node.hash);
        if beta - alpha == 1
            && let Some(value) = node.settled(known, 0, beta)
        {
            return Ok(value);
        }
        // Unless in check, the mover need not take anything.
        let estimate = if node.in_check { -MATE } else { self.estimate(node) };
        if estimate >= beta {
            return Ok(estimate);
        }
        let (mut value, mut best) = (estimate, None);
        alpha = alpha.max(value);
        let count = self.generate(node, known.and_then(|entry| entry.best), node.in_check);
        if count == 0 && node.in_check {
            return Ok(node.without_moves());
        }
        for tried in 0..count {
            let m = self.next_move(node.ply, tried);
            // On a board full of queens the captures would never end: later on, only recaptures.
            let is_pointless = !m.changes_material()
                || captures >= 6 && m.to != node.previous.to
                || !node.in_check
                    && estimate + gain(m) + 200 <= alpha
                    && !node.position.gives_check(m)
                || !exchange_wins(&node.position, m, 0);
            if is_pointless && value > -SLOWEST_MATE {
                continue;
            }
            value = value.max(-self.quiesce(&node.after(m), captures + 1, -beta, -alpha)?);
            if value > alpha {
                (alpha, best) = (value, Some(m));
            }
            if value >= beta {
                break;
            }
        }
        self.remember(node, best, value, 0, beta);
        Ok(value)
    }

    /// Counts a position, and gives its value if the line ends there.
    fn enter(&mut self, node: &SearchNode) -> Result<Option<i32>, Stopped> {
        self.nodes += 1;
        let is_time_to_look = self.nodes.is_multiple_of(512);
        let is_spent = match self.limit {
            Limit::Depth(_) => false,
            Limit::Nodes(most) => self.nodes > most,
            Limit::Time(time) => is_time_to_look && self.began.elapsed() >= time,
        };
        // However small the limit, the first ply is searched, so that there is a move to give.
        if is_spent && self.depth > 1 || is_time_to_look && interrupt::check().is_err() {
            return Err(Stopped);
        }
        self.frames[node.ply].line.clear();
        self.path[self.root_index + node.ply] = node.hash;
        Ok(match node.ply {
            0 => None,
            _ if self.is_drawn(node) => Some(0),
            MAX_PLY => Some(self.estimate(node)),
            _ => None,
        })
    }

    fn is_drawn(&self, node: &SearchNode) -> bool {
        let (position, here) = (&node.position, self.root_index + node.ply);
        let reversible = here.saturating_sub(position.quiet_plies as usize)..here;
        let mut repeats =
            reversible.rev().skip(1).step_by(2).filter(|&i| self.path[i] == node.hash);
        // What can be repeated once within the search can be repeated twice.
        repeats.next().is_some_and(|index| index >= self.root_index || repeats.next().is_some())
            || position.quiet_plies >= DrawRule::CLAIMED.quiet_plies && !position.is_checkmate()
            || position.board().role(Role::Pawn).is_empty() && position.board().is_dead()
    }

    /// The first three plies are searched in full, so that no mate in two is ever missed.
    fn is_selective(&self) -> bool {
        self.depth > 3
    }

    fn estimate(&self, node: &SearchNode) -> i32 {
        evaluate(&node.position) + self.handicap.misjudgement(node.hash)
    }

    /// A value, if the mover is so far above `beta` that the moves need no search.
    fn stands_too_well(
        &mut self,
        node: &SearchNode,
        depth: i32,
        beta: i32,
    ) -> Result<Option<i32>, Stopped> {
        let Outlook { estimate, is_improving } = self.frames[node.ply].outlook;
        // With only pawns, having to move may be the very trouble.
        let has_pieces = force(node.position.board(), node.position.turn()) > 0;
        if estimate < beta || beta.abs() >= SLOWEST_MATE || !has_pieces {
            return Ok(None);
        }
        if depth <= 6 && estimate - 85 * depth + 40 * i32::from(is_improving) >= beta {
            return Ok(Some(estimate));
        }
        if depth < 2 || node.previous == Move::PASS {
            return Ok(None);
        }
        // The null move: if even passing is good enough, some move will be.
        let mut passed = node.after(Move::PASS);
        passed.position.quiet_plies = 0;
        let left = (depth - 4 - depth / 4).max(1).min(depth - 2);
        let value = -self.search(&passed, left, -beta, 1 - beta)?;
        Ok((value >= beta).then_some(if value < SLOWEST_MATE { value } else { beta }))
    }

    /// Lists the moves to search, or only the captures and promotions, and counts them.
    fn generate(&mut self, node: &SearchNode, favourite: Option<Move>, with_quiet: bool) -> usize {
        let (position, moves) = (&node.position, &mut self.frames[node.ply].moves);
        moves.clear();
        let add = |m| {
            let priority = || self.order.priority(position, node.setting(), m);
            moves.push((m, if favourite == Some(m) { i32::MAX } else { priority() }));
            Continue::<()>(())
        };
        let _ = if with_quiet {
            position.each_move(add)
        } else {
            position.each_capture_or_promotion(add)
        };
        if node.ply == 0 {
            moves.retain(|(m, _)| !self.excluded.contains(m));
        }
        let is_seen = |&(m, _): &(Move, i32)| {
            !(self.handicap.overlooks(position.turn(), m)
                && (m.changes_material() || position.gives_check(m)))
        };
        if !with_quiet || moves.iter().any(is_seen) {
            moves.retain(is_seen);
        }
        moves.len()
    }

    /// The most promising move not yet tried. Sorting them all would mostly be wasted.
    fn next_move(&mut self, ply: usize, tried: usize) -> Move {
        let left = &mut self.frames[ply].moves[tried..];
        let best = left.iter().enumerate().max_by_key(|(_, (_, priority))| *priority);
        left.swap(0, best.map_or(0, |(index, _)| index));
        left[0].0
    }

    fn record_line(&mut self, ply: usize, m: Move, value: i32, is_principal: bool) {
        if is_principal && let [here, next, ..] = &mut self.frames[ply..] {
            here.line.clear();
            here.line.push(m);
            here.line.extend(&next.line);
            if ply == 0 {
                self.best = Some((value, here.line.clone()));
            }
        }
    }

    fn remember(
        &mut self,
        node: &SearchNode,
        best: Option<Move>,
        value: i32,
        depth: i32,
        beta: i32,
    ) {
        let bound = match best {
            _ if value >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if node.ply > 0 || self.excluded.is_empty() {
            let value = shift_mate(value, node.ply as i32);
            self.table.insert(node.hash, TableEntry::new(node.hash, best, value, depth, bound));
        }
    }
}
