//! Looking after the stored tables. No search needs any of this to have been done.

use std::sync::Arc;

use super::Solver;
use super::ladder::Ladder;
use super::plan::plan;
use crate::platform::Reservation;
use crate::puzzle::Problem;
use crate::tables::{self, Recipe, Shelf, Table};
use crate::{Cancel, Error, ErrorKind, Puzzle, StoredTable};

impl Solver {
    /// Builds and stores every table that solving this puzzle would use, and lists them. Some sizes need none.
    ///
    /// When cancelled, it lists those that are stored by then.
    ///
    /// ```
    /// use fifteen::{Cancel, Puzzle, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let solver = Solver::new().with_cache(Some(folder.path().into()));
    /// let tables = solver.build_tables(&Puzzle::standard("3x3".parse()?), &Cancel::new())?;
    /// solver.verify_table(&tables[0], &Cancel::new())?;
    /// assert_eq!(solver.clean_tables()?.len(), tables.len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a table cannot be stored, or the system refuses the memory for it.
    pub fn build_tables(&self, puzzle: &Puzzle, cancel: &Cancel) -> Result<Vec<StoredTable>, Error> {
        let ladders = self.ladders_of(puzzle)?;
        let rungs = ladders.iter().flat_map(|ladder| &ladder.rungs);
        let mut stored: Vec<StoredTable> = Vec::new();
        for recipe in rungs.filter(|rung| rung.peak_bytes() <= self.ladders.table_bytes).flat_map(|rung| &rung.recipes)
        {
            if stored.iter().any(|table| table.name() == recipe.name()) {
                continue;
            }
            if self.table(recipe.as_ref(), cancel)?.is_none() {
                break;
            }
            match (self.ladders.shelf.stored(recipe.as_ref()), self.ladders.shelf.storing_failure()) {
                (_, Some(failure)) => return Err(failure),
                (table, None) => stored.extend(table),
            }
        }
        Ok(stored)
    }

    fn ladders_of(&self, puzzle: &Puzzle) -> Result<Vec<Arc<Ladder>>, Error> {
        let problem = Problem::new(puzzle, &puzzle.any_board())?;
        Ok(plan(&problem, &self.ladders).map_or_else(Vec::new, |plan| plan.ladders()))
    }

    /// Reads or builds the best tables that fit for this puzzle, and keeps them for the searches to come.
    pub(crate) fn warm(&self, puzzle: &Puzzle, cancel: &Cancel) -> Result<(), Error> {
        const A_DAY: u64 = 86_400_000_000_000;
        let ladders = self.ladders_of(puzzle)?;
        ladders.iter().for_each(|ladder| ladder.count_on(A_DAY));
        while !cancel.is_cancelled() && self.ladders.climb(&ladders, self.threads, &*self.listener) {}
        Ok(())
    }

    pub(crate) fn shelf(&self) -> &Shelf {
        &self.ladders.shelf
    }

    /// Takes so many bytes from the tables' budget, or as many as can be freed, for as long as the result is kept.
    pub(crate) fn set_aside(&self, bytes: u64) -> Option<Reservation> {
        self.ladders.make_room(bytes);
        self.shelf().reserve(bytes.min(self.shelf().room()))
    }

    /// A table, read or built within the memory budget; `None` if it is cancelled first.
    pub(crate) fn table(&self, recipe: &dyn Recipe, cancel: &Cancel) -> Result<Option<Arc<Table>>, Error> {
        self.ladders.make_room(recipe.bytes() + recipe.scratch_bytes());
        self.ladders.shelf.fetch(recipe, self.threads, &*self.listener, cancel)
    }

    /// The tables in the cache folder, by name.
    ///
    /// # Errors
    /// If the folder exists but cannot be read.
    pub fn stored_tables(&self) -> Result<Vec<StoredTable>, Error> {
        self.cache().map_or(Ok(Vec::new()), tables::list)
    }

    /// Checks a stored table: its version, its checksum and its entries.
    ///
    /// # Errors
    /// If it is damaged; the error names the file and the fault.
    pub fn verify_table(&self, table: &StoredTable, cancel: &Cancel) -> Result<(), Error> {
        let damaged = |fault: String| Error::new(ErrorKind::Resource, fault).at(table.path().display());
        let name = table.name();
        let memory =
            tables::read_whole(table.path(), &name, self.threads).map_err(|fault| damaged(fault.to_string()))?;
        match tables::recipe_named(&name) {
            Some(recipe) if recipe.bytes() != memory.len() as u64 => Err(damaged("it has the wrong length".into())),
            Some(recipe) => recipe.verify(&memory, self.threads, cancel).map_err(damaged),
            None => Ok(()),
        }
    }

    /// Removes our tables, and what killed builds left, from the cache folder, and lists the tables removed.
    ///
    /// # Errors
    /// If the folder cannot be read, or a table cannot be removed.
    pub fn clean_tables(&self) -> Result<Vec<StoredTable>, Error> {
        self.cache().map_or(Ok(Vec::new()), tables::clean)
    }
}
