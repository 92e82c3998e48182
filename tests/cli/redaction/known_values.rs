//! The values in the project's secret files and in the environment are hidden with no name beside them.

use crate::support::Sandbox;

const HIDDEN: [&str; 6] =
    ["orange-Tiger-42", "plum7Walrus", "kettle drum 9 lanterns", "Mango88Harbour", "quiet-Otter-7", "Velvet3Canyon"];
const SHOWN: &str = "postgres db.internal changeme 5432 production";

fn project() -> Sandbox {
    let sandbox = Sandbox::repository();
    let [variable, in_url, quoted, nested, whole_file, _] = HIDDEN;
    let harmless = "DB_HOST=db.internal\nPGPASSWORD=postgres\nADMIN_PASSWORD=changeme\nPORT=5432\nSTAGE=production\n";
    let secret = format!("export DB_PASS={variable} # ours\r\nDATABASE_URL=postgres://app:{in_url}@db/shop\r\n");
    sandbox.write(".env", format!("\u{feff}SESSION_SECRET=\"{quoted}\"\n{secret}{harmless}"));
    sandbox.write("services/api/secrets.yml", format!("mail:\n  password: {nested}\n"));
    sandbox.write("secrets/db_password.txt", format!("{whole_file}\n"));
    sandbox.write("notes.txt", format!("{}\n{SHOWN}\n", HIDDEN.join(" / ")));
    sandbox
}

fn assert_only_secrets_are_hidden(output: &str) {
    assert!(output.contains(SHOWN) && !HIDDEN.iter().any(|value| output.contains(value)), "{output}");
}

#[test]
fn a_copied_value_is_hidden_in_what_git_shows() {
    let sandbox = project();
    sandbox.sh("git add notes.txt; git commit -qm notes");
    for call in ["show", "show HEAD:notes.txt", "grep -e / -e postgres", "blame notes.txt --json"] {
        assert_only_secrets_are_hidden(
            &sandbox.command(&format!("safe-git {call}")).env("SMTP_PASS", HIDDEN[5]).run().all(),
        );
    }
}

#[test]
fn a_printed_value_is_hidden_in_test_output_and_saved_logs() {
    let sandbox = project();
    sandbox.policy("recipes.say = { description = '', run = ['cat', 'notes.txt'] }");
    sandbox.write("Cargo.toml", "[package]\nname = 'shop'\n");
    sandbox.stub("cargo", "cat notes.txt; exit 101");
    for line in ["quiet-test", "curbs run say"] {
        assert_only_secrets_are_hidden(&sandbox.command(line).env("SMTP_PASS", HIDDEN[5]).run().all());
    }
    assert_only_secrets_are_hidden(&sandbox.sh("find .curbs -type f -exec cat {} +"));
}

#[test]
fn a_secret_file_outside_the_project_is_not_read() {
    let sandbox = Sandbox::repository();
    sandbox.write("../other.env", format!("DB_PASS={}\n", HIDDEN[0]));
    sandbox.sh(&format!("ln -s ../other.env .env; mkfifo .env.local; echo {} > guess.txt", HIDDEN[0]));
    sandbox.run("safe-git changes").expect(0).has(HIDDEN[0]);
}

#[test]
fn the_current_folder_is_not_taken_for_a_password() {
    let folder = "/tmp/Build_7/tmp.Xk3j9aB2qZ";
    let sandbox = Sandbox::repository();
    sandbox.write("notes.txt", format!("built in {folder}\n"));
    for (name, is_shown) in [("PWD", true), ("OLDPWD", true), ("MYSQL_PWD", false)] {
        let output = sandbox.command("safe-git changes").env(name, folder).run().all();
        assert_eq!(output.contains(folder), is_shown, "{name}: {output}");
    }
}
