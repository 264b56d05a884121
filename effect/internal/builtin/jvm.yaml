# Builders and tools of Java, Kotlin, Scala and Clojure. A build takes a list of
# goals, so the ones that matter are verbs.
commands:
  mvn mvnw mvnd:
    effect: run
    style: go
    flags:
      -f --file -pl --projects -P --activate-profiles -s --settings -T --threads -rf -gs -gt -t -b: text
      -l --log-file: write
      -v -version -h: {effect: read}
    verbs:
      deploy deploy:* site-deploy site:deploy nexus-staging:* jib:build docker:push jreleaser:*release: release
      # Only the release plug-in heeds dryRun.
      release:perform: {effect: release, flags: &rehearsal {-DdryRun: {dry: true}}}
      release:prepare: {effect: push repo_write, flags: *rehearsal}
      spotless:apply fmt:format formatter:format versions:set versions:use-* versions:update-* rewrite:run archetype:generate wrapper:wrapper: run repo_write
      dependency:get dependency:resolve dependency:go-offline versions:display-*: network run
      flyway:clean liquibase:dropAll: &wipe {effect: destructive, detail: would drop everything in the database}
  gradle gradlew:
    effect: run
    flags:
      -p --project-dir: dir
      -x --exclude-task --tests -b --build-file -I --init-script -c --settings-file -g --gradle-user-home -D -P: text
      -v -h: {effect: read}
      -m --dry-run: {dry: true}
      --write-locks: {adds: repo_write}
      --refresh-dependencies --scan: {adds: network}
    verbs:
      publish*ToMavenLocal *:publish*ToMavenLocal: run
      publish* *:publish* uploadArchives jib *:jib closeAndRelease* appDistributionUpload*: release
      spotless*Apply *:spotless*Apply ktlintFormat *:ktlintFormat wrapper init rewriteRun: run repo_write
      flywayClean *:flywayClean dropAll: *wipe
  sbt mill:
    effect: run
    verbs:
      publish +publish publishSigned +publishSigned ci-release sonatype*Release *.publish: release
      scalafmt scalafmtAll scalafix scalafixAll: run repo_write
  lein: {effect: run, subcommands: {deploy release: release, deps: network run, new: repo_write}}
  java: {effect: run, style: go, flags: {--help: {}}}
  javac kotlinc scalac: {effect: run, style: go, flags: {-d: mkdir, -version: {effect: read}}}
  javap jps jdeps jstack jstat: read
  jar:
    effect: repo_write
    flags: {-t --list: {effect: read}}
    subcommands: {tf tvf: read, cf cvf cfm cvfm cfe uf: {effect: read, operands: write text...}}
  keytool: {effect: run, style: go, flags: {-list -printcert: {effect: read}, -keystore: name}}
  ktlint: {effect: read, flags: {-F --format: {effect: repo_write}}}
  google-java-format: {effect: read, operands: read..., flags: {-i -r --replace: {operands: edit...}}}
  scalafmt: {effect: repo_write, flags: {--check --test --list --stdout: {effect: read}}}
