//! Splits a shell script that is no more than a list of commands.

/// The commands that newlines and `&&` separate, without comments. `None` if the shell would do
/// anything else, such as expand a variable, pipe or redirect.
pub(super) fn commands(script: &str) -> Option<Vec<String>> {
    let script = script.replace("\\\n", " ").replace(" 2>&1", "").replace(" \"$@\"", "");
    let (mut commands, mut command, mut quote) = (Vec::new(), String::new(), None);
    let mut characters = script.chars().peekable();
    while let Some(character) = characters.next() {
        let starts_word = command.is_empty() || command.ends_with([' ', '\t']);
        match (quote, character) {
            (Some(open), _) if open == character => quote = None,
            (Some('\''), _) => {}
            (_, '\\') => {
                command.extend([character, characters.next()?]);
                continue;
            }
            (_, '$' | '`') => return None,
            (Some(_), _) => {}
            (None, '\'' | '"') => quote = Some(character),
            (None, '#') if starts_word => {
                while characters.next_if(|next| *next != '\n').is_some() {}
                continue;
            }
            (None, '&' | '\n') if character == '\n' || characters.next() == Some('&') => {
                commands.push(std::mem::take(&mut command));
                continue;
            }
            (None, '&' | ';' | '|' | '<' | '>' | '(' | '{') => return None,
            (None, '~') if starts_word || command.ends_with('=') => return None,
            (None, _) => {}
        }
        command.push(character);
    }
    commands.push(command);
    let commands = commands.iter().map(|command| command.trim().to_owned());
    quote.is_none().then(|| commands.filter(|command| !command.is_empty()).collect())
}
