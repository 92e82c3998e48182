# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_safe_aws_global_optspecs
    string join \n region= profile= query= output= no-cli-pager color= max-items= starting-token= page-size= no-paginate budget= json cli-read-timeout= h/help V/version
end

function __fish_safe_aws_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_safe_aws_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_safe_aws_using_subcommand
    set -l cmd (__fish_safe_aws_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c safe-aws -n "__fish_safe_aws_needs_command" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -s V -l version -d 'Print version'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "whoami" -d 'Show the account, identity and region that calls use'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "exposure" -d 'List the security groups that are open to the world, and what uses them'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "s3" -d 'List buckets and objects; the other S3 operations are under s3api'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "operations" -d 'List the services, or one service\'s allowed operations'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "iam-policy" -d 'Print a least-privilege IAM policy for what safe-aws can call'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "configure" -d 'List the profiles of your AWS configuration'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "why" -d 'Gather what explains a failing service, function or stack, a role or an alarm'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "logs" -d 'Show recent log lines, or call a CloudWatch Logs operation'
complete -c safe-aws -n "__fish_safe_aws_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand whoami" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand exposure" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -f -a "ls" -d 'List buckets, or the objects under a prefix'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and not __fish_seen_subcommand_from ls help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l recursive -d 'List everything under the prefix, not one level'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l human-readable -d 'Show sizes in KiB, MiB and so on'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l summarize -d 'End with the number of objects and their total size'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from ls" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from help" -f -a "ls" -d 'List buckets, or the objects under a prefix'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand s3; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand operations" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l all -d 'Cover every service'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand iam-policy" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -f -a "list-profiles" -d 'List the profiles in scope'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and not __fish_seen_subcommand_from list-profiles help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from list-profiles" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from help" -f -a "list-profiles" -d 'List the profiles in scope'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand configure; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "lambda" -d 'A Lambda function: its state, triggers, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "stack" -d 'A CloudFormation stack: the first real failure, through nested stacks'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "role" -d 'An IAM role: who may assume it, and every policy that it has'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "alarm" -d 'A CloudWatch alarm: its reason, threshold, recent data and history'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "ecs" -d 'An ECS service: its rollout, events, stopped tasks, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and not __fish_seen_subcommand_from lambda stack role alarm ecs help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l since -d 'How far back to count and search: an age such as 10m, 2h or 1d, or a date or time in UTC' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from lambda" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from stack" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from role" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from alarm" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l since -d 'How far back to search for errors: an age such as 10m, 2h or 1d, or a date or time in UTC' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from ecs" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "lambda" -d 'A Lambda function: its state, triggers, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "stack" -d 'A CloudFormation stack: the first real failure, through nested stacks'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "role" -d 'An IAM role: who may assume it, and every policy that it has'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "alarm" -d 'A CloudWatch alarm: its reason, threshold, recent data and history'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "ecs" -d 'An ECS service: its rollout, events, stopped tasks, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand why; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -f -a "tail" -d 'Show a log group\'s recent lines, repeats grouped; the newest are kept when they do not all fit'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and not __fish_seen_subcommand_from tail help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l since -d 'How far back to read: an age such as 10m, 2h or 1d, or a date or time in UTC' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l filter-pattern -d 'Keep the lines that match this CloudWatch Logs pattern' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l log-stream-names -d 'Read only these streams' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l log-stream-name-prefix -d 'Read only the streams whose names start so' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l format -d 'The AWS CLI\'s line format, for --output text' -r -f -a "detailed\t''
short\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l until -d 'Where to stop: an age such as 10m, 2h or 1d, or a date or time in UTC' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l region -d 'The region to ask' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l profile -d 'The profile in your AWS configuration' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l query -d 'Select from the masked answer' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l output -d 'Print as the AWS CLI does, uncut unless --budget is given' -r -f -a "json\t''
text\t''
table\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l color -d 'Accepted so that scripts carry over: there is no colour' -r -f -a "on\t''
off\t''
auto\t''"
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l max-items -d 'Stop after N items, and give a token to go on with' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l starting-token -d 'Go on where an earlier answer stopped' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l page-size -d 'Ask for N items in each request' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l budget -d 'Most bytes to print; 0 is no limit' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l cli-read-timeout -d 'Give up on a request after this long [default: 60]' -r
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l no-cli-pager -d 'Accepted so that scripts carry over: there is no pager'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l no-paginate -d 'Make one request only'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -l json -d 'Print the answer as JSON'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from tail" -s h -l help -d 'Print help'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from help" -f -a "tail" -d 'Show a log group\'s recent lines, repeats grouped; the newest are kept when they do not all fit'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand logs; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "whoami" -d 'Show the account, identity and region that calls use'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "exposure" -d 'List the security groups that are open to the world, and what uses them'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "s3" -d 'List buckets and objects; the other S3 operations are under s3api'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "operations" -d 'List the services, or one service\'s allowed operations'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "iam-policy" -d 'Print a least-privilege IAM policy for what safe-aws can call'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "configure" -d 'List the profiles of your AWS configuration'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "why" -d 'Gather what explains a failing service, function or stack, a role or an alarm'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "logs" -d 'Show recent log lines, or call a CloudWatch Logs operation'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and not __fish_seen_subcommand_from whoami exposure s3 operations iam-policy configure why logs help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from s3" -f -a "ls" -d 'List buckets, or the objects under a prefix'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from configure" -f -a "list-profiles" -d 'List the profiles in scope'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from why" -f -a "lambda" -d 'A Lambda function: its state, triggers, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from why" -f -a "stack" -d 'A CloudFormation stack: the first real failure, through nested stacks'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from why" -f -a "role" -d 'An IAM role: who may assume it, and every policy that it has'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from why" -f -a "alarm" -d 'A CloudWatch alarm: its reason, threshold, recent data and history'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from why" -f -a "ecs" -d 'An ECS service: its rollout, events, stopped tasks, changed settings, errors and last log lines'
complete -c safe-aws -n "__fish_safe_aws_using_subcommand help; and __fish_seen_subcommand_from logs" -f -a "tail" -d 'Show a log group\'s recent lines, repeats grouped; the newest are kept when they do not all fit'
