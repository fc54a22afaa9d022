#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pegwise::fuzzing::check("command_line", bytes));
