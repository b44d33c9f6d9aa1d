use super::examples::Example;
use super::*;
use crate::anytime::learnt::evaluation::Summary;
use crate::anytime::learnt::kernel::Portable;
use crate::anytime::learnt::weights::FRACTION_BITS;
use crate::puzzle::{Arrangement, Move};

/// A learner whose every parameter is random, so that no part of it can be left out unnoticed.
fn scrambled(name: &str, random: &mut Random) -> Learner {
    let mut learner = Learner::new(model(name).unwrap(), random);
    learner.uses_network = true;
    for value in learner.parameters().into_iter().flat_map(|part| &mut part.values) {
        *value += random.below(1000) as f32 / 10_000.0 - 0.05;
    }
    let saved = learner.save();
    assert!(learner.restore(&saved));
    learner
}

fn bytes(position: &Arrangement) -> Vec<u8> {
    position.homes.iter().map(|&home| home as u8).collect()
}

#[test]
fn the_search_sees_what_was_learnt_but_for_rounding() {
    let mut random = Random::new(1);
    for name in ["5x5", "7x7", "narrow", "wide"] {
        let mut learner = scrambled(name, &mut random);
        let (size, blank_home) = puzzle(model(name).unwrap(), &mut random);
        let evaluation = Evaluation::new(&learner.rounded(), size, blank_home);
        let mut position = random.arrangement(size, blank_home);
        let (mut cursor, mut summary, mut first) = (evaluation.cursor(), Summary::of(&position), None);
        for _ in 0..100 {
            let Some(from) = size.blank_after(position.blank, Move::ALL[random.below(4)]) else { continue };
            evaluation.visit(Portable, &mut cursor, &evaluation.board(&position), summary.blank);
            let value;
            (summary, value) = evaluation.judge(Portable, &cursor, summary, from as u8);
            position.homes.swap(std::mem::replace(&mut position.blank, from), from);
            let (other, other_value) = first.get_or_insert((bytes(&position), value));
            let learnt = learner.lead(Example { size, blank_home, good: &bytes(&position), other });
            let seen = (value - *other_value) as f32 / (1 << FRACTION_BITS) as f32;
            assert!((learnt - seen).abs() < 0.2, "{name} on {size}: {learnt} is seen as {seen}");
        }
    }
}

#[test]
fn a_step_against_the_gradient_of_any_one_part_lowers_the_loss() {
    let mut random = Random::new(2);
    let (mut learner, size) = (scrambled("5x5", &mut random), Size::new(5, 5).unwrap());
    let [good, other] = [(); 2].map(|()| bytes(&random.arrangement(size, 0)));
    let example = Example { size, blank_home: 0, good: &good, other: &other };
    let (saved, lead) = (learner.save(), learner.lead(example));
    learner.learn_from(&[example], Rates { linear: 1e-4, network: 1e-4 });
    let stepped: Vec<Vec<f32>> = learner.parameters().iter().map(|part| part.values.clone()).collect();
    for (part, values) in stepped.into_iter().enumerate() {
        assert!(learner.restore(&saved));
        learner.parameters()[part].values = values;
        let mixed = learner.save();
        assert!(learner.restore(&mixed));
        assert!(learner.lead(example) < lead, "part {part}");
    }
}

#[test]
fn a_few_rounds_shorten_the_solutions_and_a_saved_training_goes_on_where_it_was() {
    let mut trainer = Trainer::new("5x5", None).unwrap();
    let rounds = [(); 6].map(|()| {
        let mut tally = Tally::default();
        trainer.round(6, &mut tally);
        tally
    });
    assert!(rounds[5].solved == rounds[5].boards && rounds[5].mean() < 0.9 * rounds[0].mean(), "{rounds:?}");

    let resumed = Trainer::new("5x5", Some(&trainer.save())).unwrap();
    assert_eq!((resumed.rounds(), resumed.weights()), (6, trainer.weights()));
    assert!(Trainer::new("6x6", Some(&trainer.save())).is_err());
    assert!(Trainer::new("9x9", None).is_err());
    assert!(measure("6x6", &trainer.weights()).is_err());
}

#[test]
fn a_file_of_weights_is_written_as_it_was_read() {
    let bytes = scrambled("6x6", &mut Random::new(3)).rounded().encode();
    assert_eq!(Weights::decode(&bytes).unwrap().encode(), bytes);
}

#[test]
fn refining_starts_from_the_shipped_weights() {
    let model = model("5x5").unwrap();
    let (shipped, size) = (model.weights().unwrap(), model.frame());
    let evaluations = [shipped, &Trainer::new("5x5", None).unwrap().refining().learner.rounded()]
        .map(|weights| Evaluation::new(weights, size, 0));
    let mut random = Random::new(4);
    for position in [(); 50].map(|()| random.arrangement(size, 0)) {
        let (summary, from) = (Summary::of(&position), size.moves_from(position.blank).next().unwrap().1 as u8);
        let [before, after] = evaluations.each_ref().map(|evaluation| {
            let mut cursor = evaluation.cursor();
            evaluation.visit(Portable, &mut cursor, &evaluation.board(&position), summary.blank);
            evaluation.judge(Portable, &cursor, summary, from).1
        });
        assert!(before.abs_diff(after) < 1 << (FRACTION_BITS - 3), "{before} became {after}");
    }
}
