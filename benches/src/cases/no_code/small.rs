//! The flat machine without its actions.

/// Hands the table to a macro that writes it out.
macro_rules! table {
    ($writer:ident) => {
        $writer! {
            events [A, B, C, D]
            S0 s0 { A => S1, C => S3 }
            S1 s1 { A => S2, B => S0, C => S3 }
            S2 s2 { B => S0, C => S3, D => S1 }
            S3 s3 { B => S4, D => S4 }
            S4 s4 { A => S2, C => S3, D => S1 }
        }
    };
}

table!(sides);
table!(existing_events);
