//! The usual way to solve the ALU puzzle: read three numbers from fixed lines of each block of 18.
//! It is wrong on any program of another shape, and is here as the speed to come close to.

/// The largest and the smallest accepted input, or `None` if the text has another shape.
pub fn extremes(text: &str) -> Option<[String; 2]> {
    let lines: Vec<&str> = text.lines().collect();
    let blocks = lines.chunks_exact(18);
    let (mut largest, mut smallest) = (vec![0; blocks.len()], vec![0; blocks.len()]);
    let mut pushed = Vec::new();
    for (place, block) in blocks.enumerate() {
        let number = |line: usize| block[line].get("add x ".len()..)?.parse::<i8>().ok();
        if number(4)? == 1 {
            pushed.push((place, number(15)?));
            continue;
        }
        let (partner, offset) = pushed.pop()?;
        let rise = offset + number(5)?;
        (largest[partner], largest[place]) = (9 - rise.max(0), 9 + rise.min(0));
        (smallest[partner], smallest[place]) = (1 - rise.min(0), 1 + rise.max(0));
    }
    Some([largest, smallest].map(|digits| {
        digits
            .iter()
            .map(|&digit| char::from(b'0' + digit as u8))
            .collect()
    }))
}
