# The command lines of GitHub, GitLab and the like. Reads, and writes to pull
# requests, issues and reviews, are network.
commands:
  gh:
    effect: network
    default: help
    flags:
      -R --repo -q --jq --json --template --hostname -b --body -t --title --notes: text
      -F --body-file --notes-file: read
      -h: {dry: true}
    subcommands:
      help version reference licenses: read
      completion: {effect: read, prints: setup}
      alias config:
        effect: read
        subcommands:
          set delete import: {zone: outside, detail: would change the settings of gh for every project}
          get: {verbs: {oauth_token: {prints: token}}, flags: {-h --host: text}}
      extension extensions ext:
        effect: network run
        subcommands: {list ls: read, search browse: network}
      auth:
        flags: {-h -u --user: text}
        subcommands:
          token: {effect: read, prints: token}
          git-credential: {effect: read, prints: token}
          status: {flags: {-t --show-token: {prints: token}}}
          login logout refresh switch: {zone: outside, detail: would change the login of gh for every project}
          setup-git: {zone: outside, detail: would change the user's git settings}
      pr:
        subcommands:
          merge:
            effect: push
            detail: would merge a pull request
            flags: {--disable-auto: {effect: network}, -A --author-email --match-head-commit --subject: text}
          checkout co: network repo_write
          create new: {flags: {--attach: read}}
      co: network repo_write
      issue:
        subcommands:
          develop: {flags: {-c --checkout: {adds: repo_write}}}
          delete: {effect: destructive network, detail: would delete an issue for good, remedy: Close it with gh issue close.}
      repo:
        subcommands:
          clone: &clone {flags: {-u --upstream-remote-name: text}, subcommands: {"**": {operands: mkdir, default: .}}}
          read-file: {flags: {-o --output: write}}
          fork: {flags: {--clone --remote: {adds: repo_write}}}
          create new: {flags: {--push: {effect: push}, -c --clone: {adds: repo_write}, -d --description -s --source -p -h: text}}
          sync: {effect: push, flags: {--force: {effect: destructive network, detail: would overwrite the branch with its source}}}
          set-default: {effect: network repo_write, flags: {-v --view: {effect: read}}}
          delete: {effect: destructive network, detail: would delete the repository, remedy: A person can delete it in its settings.}
          edit rename archive unarchive: &settings {effect: release, detail: would change the repository's settings, flags: {-h -d --description: text}}
          deploy-key autolink: {subcommands: {add create new delete: *settings}}
      release:
        subcommands:
          create new upload: {effect: release, operands: text read..., flags: {-n --target --discussion-category --notes-start-tag: text}}
          edit delete delete-asset: release
          download: &download
            flags:
              -D --dir: {value: mkdir, effect: network}
              -O --output: {value: write, effect: network}
              -p --pattern -n --name -A --archive: text
            effect: network repo_write
      run:
        subcommands:
          rerun: {effect: release, detail: would run a workflow again}
          download: *download
      workflow:
        subcommands:
          run: {effect: release, detail: would run a workflow, flags: {-F --field: data, -f --raw-field -r --ref: text}}
          enable disable: *settings
      secret variable:
        flags: {-f --env-file: read, -e --env -o --org -a --app: text}
        subcommands: {set delete remove: *settings}
      ssh-key gpg-key:
        subcommands:
          add delete: {effect: release, detail: would change the keys of the account}
      gist:
        flags: {-d --desc -f --filename: text, -a --add: read}
        subcommands:
          create new: {operands: read...}
          clone: *clone
          delete: {effect: destructive network, detail: would delete the gist}
      skill skills:
        subcommands:
          install update: network repo_write
          publish: {effect: release, flags: {--dry-run: {dry: true}}}
      project:
        subcommands: {delete: {effect: destructive network, detail: would delete the project}}
      codespace cs:
        effect: remote
        subcommands: {list ls view: network, delete: destructive remote}
      agent-task agent: {subcommands: {create: subagent network}}
      copilot: {as: copilot}
      api: &api
        flags:
          -X --method -f --raw-field -H --header -p --preview --cache --output: text
          -F --field: data
          --input: read
          -X=GET --method=GET -X=HEAD --method=HEAD: {dry: true}
        subcommands:
          graphql /graphql:
            flags:
              ? >-
                -f=query=**mutation**mergePullRequest** -F=query=**mutation**mergePullRequest**
                -f=query=**mutation**enablePullRequestAutoMerge** -f=query=**mutation**enqueuePullRequest**
                -f=query=**mutation**mergeBranch** -f=query=**mutation**createCommitOnBranch**
                -f=query=**mutation**createRef** -f=query=**mutation**updateRef** -f=query=**mutation**deleteRef**
                --raw-field=query=**mutation**mergePullRequest** --field=query=**mutation**mergePullRequest**
              : {value: text, effect: push}
              ? >-
                -f=query=**mutation**BranchProtectionRule(** -f=query=**mutation**RepositoryRuleset(**
                -f=query=**mutation**updateRepository(** -f=query=**mutation**archiveRepository(**
                -f=query=**mutation**createDeployment(** -f=query=**mutation**Environment(**
              : {value: text, effect: release}
          # Conversations, requests that only compute an answer, and lists that take no writes.
          ? >-
            **repos/**/issues **repos/**/issues/** **repos/**/pulls **repos/**/pulls/** **repos/**/labels **repos/**/labels/**
            **repos/**/milestones **repos/**/milestones/** **repos/**/comments **repos/**/comments/** **repos/**/discussions/**
            **projects/**/merge_requests **projects/**/merge_requests/** **repos/**/forks **repos/**/releases/generate-notes
            **repos/**/actions/runs/*/cancel **repos/**/actions/caches** **repos/**/git/blobs **repos/**/git/trees
            **repos/**/git/commits **repos/**/code-scanning/alerts/** **repos/**/dependabot/alerts/** **projects/**/issues**
            **projects/**/labels**
            **repos/**/runs **repos/**/jobs **repos/**/artifacts **repos/**/commits **repos/**/branches **repos/**/compare/**
          : network
          ? >-
            **repos/**/pulls/*/merge **repos/**/merges **repos/**/merge-upstream **repos/**/contents/** **repos/**/git/refs**
            **projects/**/merge_requests/*/merge **projects/*/repository/**
          : flags: &pushes
              -X --method -f --raw-field: {value: text, effect: push}
              -F --field: {value: data, effect: push}
              --input: {value: read, effect: push}
              -F=force=true -f=force=true --field=force=true: {value: text, effect: destructive network, detail: would force a branch to another commit}
          "**repos/**/git/refs/heads/main **repos/**/git/refs/heads/master":
            flags:
              <<: *pushes
              -X=DELETE --method=DELETE: {value: text, effect: destructive network, detail: would delete the default branch}
          "**repos/*/*/** **orgs/** **projects/*/** user/keys** /user/keys** user/gpg_keys** /user/gpg_keys**":
            flags: &changes
              -X --method -f --raw-field: {value: text, effect: release, detail: would change settings or start a workflow}
              -F --field: {value: data, effect: release, detail: would change settings or start a workflow}
              --input: {value: read, effect: release, detail: would change settings or start a workflow}
          "**repos/** **projects/*":
            flags:
              <<: *changes
              -X=DELETE --method=DELETE: {value: text, effect: destructive network, detail: would delete the repository}

  glab:
    effect: network
    default: help
    flags:
      -R --repo -d --description -t --title -m --message: text
      -h: {dry: true}
    subcommands:
      help version: read
      completion: {effect: read, prints: setup}
      alias config:
        effect: read
        subcommands: {set delete: {zone: outside}, get: {verbs: {token: {prints: token}}}}
      auth:
        subcommands:
          status: {flags: {-t --show-token: {prints: token}}}
          login logout: {zone: outside, detail: would change the login of glab for every project}
      mr:
        subcommands:
          merge accept: {effect: push, detail: would merge a merge request, flags: {-d: {}}}
          create new: {flags: {--push -f --fill: {effect: push}}} # filling in the text also pushes
          checkout: network repo_write
      repo project:
        subcommands:
          clone: *clone
          delete: {effect: destructive network, detail: would delete the repository}
          update transfer mirror publish: *settings
          archive: network repo_write
      stack: {effect: repo_write, subcommands: {list ls: read, sync: push}}
      securefile: {subcommands: {create remove: *settings, download: network secret}}
      release: {subcommands: {create upload delete: release, download: *download}}
      ci pipeline pipe: {subcommands: {run run-trig retry trigger: release, artifact: network repo_write}}
      schedule: {subcommands: {create update delete run: release}}
      variable var: {subcommands: {set update delete: *settings, get export: {prints: token}}}
      token: {subcommands: {create rotate: {effect: release, prints: token}, revoke: release}}
      ssh-key gpg-key deploy-key: {subcommands: {add delete: release}}
      api: *api

  gt:
    effect: repo_write
    default: help
    subcommands:
      help log ls ll info parent children trunk: read
      submit s ss merge: {effect: push, flags: {--dry-run: {dry: true}}}
      sync get: network repo_write
  git-filter-repo bfg: {effect: destructive repo_write, detail: would rewrite all history and drop the old commits, flags: {--analyze --dry-run: {dry: true}}}
  git-cliff: {effect: read, flags: {-o --output: write, -p --prepend: edit, -c --config: read}}
  act: {effect: run, flags: {-l --list -n --dryrun: {effect: read}, --secret-file --env-file: name}}

  # Managers of git hooks.
  pre-commit prek:
    effect: run
    subcommands:
      help validate-config validate-manifest sample-config: read
      install uninstall: &hooks {effect: read, implies: {write: .git/hooks/pre-commit}}
      autoupdate auto-update: network repo_write
      install-hooks try-repo: network run
  lefthook:
    effect: run
    subcommands: {help version dump validate: read, install uninstall add: *hooks}
  hk:
    effect: run
    subcommands: {help version validate builtins config: read, install i uninstall: *hooks, fix f init: run repo_write}
  husky simple-git-hooks: {effect: read, zone: persistence, detail: would install git hooks}
  lint-staged: run repo_write
