package secret_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/secret"
)

// noise returns n made-up characters, so that no token stands in this file.
func noise(n int) string { return strings.Repeat("a1B2c3D4e5F6g7H8", n/16+1)[:n] }

// In each text, what stands between « and » must go, and nothing else.
var marked = []string{
	`curl -H "Authorization: Bearer «abc»" https://example.com`,
	`curl -H 'authorization:Basic «dXNlcjpwYXNz»' -v`,
	`curl -H "Authorization: «AWS4-HMAC-SHA256 Credential=abc/x, Signature=def»" -v`,
	`curl -H "Authorization: Digest «username=\"a\", response=\"b\"»" -v`,
	`curl -H "Proxy-Authorization: «Custom abc def»"`,
	`curl -H "Authorization: «opaque»"`,
	"> Authorization: token «abc»\n> Accept: */*",
	`http example.com Authorization:"Bearer «abc»" page==2`,
	`curl -H 'Cookie: «a=b; session=c»' -v`,
	`curl -b '«session=c»' -v`,
	`curl -H "X-Api-Key: «letters»" -H 'PRIVATE-TOKEN: «more»' -v`,
	`fetch(url, {headers: {"Authorization": "Bearer «abc»"}})`,
	"`curl -H \"X-Auth-Token: «abc…»`",

	`htpasswd -bc users me «hunter2» 2>/dev/null && htpasswd -c users other`,
	`poetry config http-basic.corp me '«two words»'; poetry config pypi-token.pypi «abc123»`,
	`rabbitmqctl add_user me «hunter2»; grep add_user src docs`,
	`sqlplus -s scott/«tiger»@db @setup.sql`,
	`smbclient //host/share -U me%«hunter2» -c ls`,
	`git clone https://me:«hunter2»@example.com/a.git`,
	`psql "postgres://app:«p@ss:w#rd»@db:5432/app"`,
	`psql postgres://app:«ab/cd+ef»@db/app`,
	`migrate "me:«pw»@tcp(db:3306)/app" me:«pw»@example.com/a`,
	`redis-cli -u redis://:«pw»@cache`,
	`git push https://«` + noise(32) + `»@example.com/a.git`,
	`git clone https://me:«hunt»…`,
	`curl 'https://example.com/?access_token=«abc»&page=2'`,
	`curl "https://example.com/a?X-Amz-Signature=«` + noise(40) + `»&key=«` + noise(24) + `»"`,

	`tool --password «hunter2» --verbose`,
	`tool --password="«two words»" --token='«x»' --api-key=«k» -client-secret «s»`,
	`tool --key «` + noise(32) + `»`,
	`curl -u me:«pw» -v`,
	`curl -su "me:«p w»" -v`,
	`curl -ume:«pw» --user=«key»: -v`,
	`mysql -uroot -p«pw» app`,
	`mysql -p'«p w»' app`,
	`sshpass -p «pw» ssh -p 2222 host`,
	`docker login -u me -p «pw» example.com`,
	`redis-cli -a «pw» ping`,
	`openssl enc -passin pass:«pw» -keyout a`,
	`echo «pw» | docker login --password-stdin`,
	`printf '%s' "«pw»" | gh secret set NAME`,
	`gh secret set NAME --body "«pw»"`,
	`aws configure set aws_secret_access_key «abc/def»`,
	`npm config set //example.com/:_authToken «abc»`,

	`export GITHUB_TOKEN=«abc»; make`,
	`PGPASSWORD=«postgres» psql -U postgres`,
	`DB_PASS='«a"b»' SECRET_KEY_BASE=$'«c»' API_KEY_2="«d\"e»" run`,
	`PASSWORD=«a\ b» run`,
	`PASSWORD=«a'b c'"d"» run`,
	`PASSWORD='«$2b$10$abc»' run`,
	`PASSWORD='«!@#%^»' run`,
	`PASSWORD='«it'"'"'s»' TOKEN='«it'\''s»' run`,
	`git config --global github.token «abc»`,
	`STRIPE_KEY=«` + noise(24) + `» run`,
	`echo "API_TOKEN=«abc»" >> .env`,
	`docker run -e "DB_PASSWORD=«two words»" app`,
	`sh -c "PASSWORD=\"«a b»\" run"`,
	`curl -d '{"user":"me","password":"«a b»","clientSecret": "«c»"}'`,
	`curl -d "{\"password\":\"«a b»\"}"`,
	"db:\n  password: «swordfish»\r\n  port: 1",
	`os.environ["API_KEY"] = "«abc»"`,
	`sqlcmd "Server=db;Password=«abc»;Encrypt=true"`,
	`psql -c "ALTER USER me WITH PASSWORD '«abc»'"`,
	`machine example.com login me password «abc»`,
	`TOKEN=«abc123xyz»; curl -d «abc123xyz»`,
	`echo ${TOKEN:-«abc123xyz»}`,
	`PASS=«swordfish» RABBITMQ_PASS='«sword fish»' NEO4J_AUTH=«neo4j/pw» run`,
	`curl -d 'user=me&pwd=«swordfish»' -d '{"pass":"«sword fish»"}'`,
	`TOKEN_GITHUB=«` + noise(24) + `» API_KEY_OTHER=«` + noise(30) + `» run`,
	`PASSWORD_ADMIN=«swordfish» curl -H "X-Auth: «abc»"`,
	`set -gx GITHUB_TOKEN «abc»`,
	`echo '<password>«a b»</password>' > settings.xml`,
	"new Client({apiKey: `«abc»`})",
	`psql -c "create user me password '«abc»'"`,
	`mysql -e "ALTER USER me IDENTIFIED WITH caching_sha2_password BY '«abc»'"`,

	`T=«abc»; OTHER=kept; curl -H "Authorization: Bearer $T" -d "$OTHER"`,
	`export P='«a b»' && psql "postgres://me:${P}@db/app"`,
	`P=«abc»; mysql -p"$P"`,
	`curl -H "Authorization: Bearer ${T:-«abc»}"`,

	`docker login --password-stdin <<< «abc»; jq . <<< kept`,
	`gh auth login --with-token <<<"«a b»"`,
	`echo «abc» | vercel env add NAME`,
	`curl -H "Authorization: Basic $(echo -n me:«abc» | base64)"`,
	`twine upload -u __token__ -p «abc» --otp «123456»`,
	`dotnet nuget push a.nupkg -k «abc»`,
	`ssh-keygen -N «abc» -f key`,
	`cargo login «` + noise(32) + `»`,
	`redis-cli -h cache AUTH «abc»`,
	`kubectl create secret generic app --from-literal=db=«abc»`,
	`aws ssm put-parameter --name app --value «abc»`,
	`aws secretsmanager update-secret --secret-string «abc»`,
	`git push https://«` + noise(32) + `»:«x-oauth-basic»@example.com/a.git`,
	`curl https://«discord.com/api/webhooks/123/` + noise(60) + `» https://«api.telegram.org/bot123:` + noise(40) + `/send»`,

	`echo «ghp_` + noise(36) + `» «github_pat_` + noise(60) + `»`,
	`echo «sk-ant-api03-` + noise(90) + `»,«xoxb-12-` + noise(24) + `»`,
	`printf 'a\n«AKIA` + strings.ToUpper(noise(16)) + `»'`,
	`echo «eyJ` + noise(20) + "." + noise(200) + "." + noise(20) + `»`,
	`echo «ghp_` + noise(12) + `»…`,
	"-----BEGIN RSA PRIVATE" + " KEY-----«\nDEK-Info: AES-128\n" + noise(64) + "\n»-----END RSA PRIVATE KEY-----",
}

func TestRedactRemovesCredentials(t *testing.T) {
	for _, text := range marked {
		var want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(text, "»", "«"), "«") {
			if i%2 == 1 {
				part = secret.Mark
			}
			want.WriteString(part)
		}
		assert.Equal(t, want.String(), secret.Redact(strings.NewReplacer("«", "", "»", "").Replace(text)))
	}
}

func TestRedactLeavesOrdinaryText(t *testing.T) {
	for _, text := range []string{
		`curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" https://me:${PW}@example.com`,
		`export TOKEN=$(gh auth token) PASSWORD="${PASSWORD:-}" API_KEY= SECRET="<yours>"`,
		`grep -rn "TOKEN=" . | grep 'password:' | cut -d= -f2`,
		`grep -E "token=|secret=" log`,
		`git commit -m "fix token: refresh early; send the bearer token in a header"`,
		`tool --token-file ~/.token --max-tokens 100 --password-stdin --no-password db --key server.key`,
		`PASS=0 PWD=/tmp CACHE_KEY=linux-go-modules MAX_TOKENS=4096 USE_TOKEN=1 run`,
		`mkdir -p a && ssh -p 22 host && mysql -p app && docker run -p 80:80 --user 1000:1000 app`,
		`docker login example.com && mkdir -p a`,
		`curl -b cookies.txt http://localhost:3000/@me ssh://git@example.com:22/a https://example.com/@scope/a`,
		`const token = await getToken(); let password: string; if (token == other) token = config.token`,
		`git checkout sk-fix-the-login-page-again 4b825dc642cb6eb9a060e54bf8d69288fbee4904`,
		`echo $npm_config_registry task-` + noise(30),
		`grep -- "-----BEGIN PRIVATE` + ` KEY-----" *.pem`,
		`echo "id-token: write, once it is set and token endpoints work"; missing_token=0`,
		`pull alpine:3@sha256:abc npm:left-pad@1.x mailto:me@example.com`,
		`cargo test auth::token::refresh`,
		"--- PASS: TestLogin1 (0.00s)\nPASS=$((PASS+1)); OLDPWD=/home/someone",
		`T=$(gh auth token); curl -H "Authorization: Bearer $T"`,
		`tool --token <token> | grep "<password>"; kubectl create configmap app --from-literal=mode=quick`,
		`echo '{"a":1}' | base64; TOKEN_FILE=token.txt; gh auth status`,
		"",
	} {
		assert.Equal(t, text, secret.Redact(text))
	}
}

func TestArgs(t *testing.T) {
	for _, c := range []struct{ program, args, want string }{
		{"tool", "--password|two words|next", "--password|*|next"},
		{"tool", "--password=two 'words'|next", "--password=*|next"},
		{"tool", "--password||next", "--password||next"},
		{"curl", "-H|Authorization: Custom a \"b\" c|url", "-H|Authorization: *|url"},
		{"curl", "-u|me:p w;x|url", "-u|me:*|url"},
		{"mysql", "-pa;b c|app", "-p*|app"},
		{"mkdir", "-p|a", "-p|a"},
	} {
		args := strings.Split(c.args, "|")
		got := new(secret.Redactor).Args(c.program, args)
		assert.Equal(t, strings.ReplaceAll(c.want, "*", secret.Mark), strings.Join(got, "|"))
		assert.Equal(t, c.args, strings.Join(args, "|"), "the caller's list is left alone")
	}
}

func TestARedactorRemembers(t *testing.T) {
	var r secret.Redactor
	r.LearnEnv([]string{"DEPLOY_TOKEN=from-the-env", "DB_PASSWORD=postgres", "HOME=/home/someone"})
	r.Text("SECRET=from-the-command PASSWORD=sesame psql -U postgres")
	assert.Equal(t, []string{"[REDACTED]", "a/sesame", "sesames"}, r.Args("tool", []string{"sesame", "a/sesame", "sesames"}))
	assert.Equal(t, "a[REDACTED] [REDACTED] postgres /home/someone", r.Text("afrom-the-env from-the-command postgres /home/someone"))
}

func TestRedactKnowsTheEnvironment(t *testing.T) {
	assert.Equal(t, "deploy [REDACTED] /home/someone", secret.Redact("deploy from-the-env /home/someone", "DEPLOY_TOKEN=from-the-env", "HOME=/home/someone"))
}

func TestIsTokenName(t *testing.T) {
	for name := range strings.FieldsSeq("GITHUB_TOKEN token AWS_SECRET_ACCESS_KEY PGPASSWORD MYSQL_PWD DB_PASS --api-key X-Api-Key apiKey clientSecret GH_PAT API_KEY_PROD") {
		assert.True(t, secret.IsTokenName(name), name)
	}
	for _, name := range append(strings.Fields("PATH PWD OLDPWD PASS KEY TOKEN_FILE MAX_TOKENS SSH_AUTH_SOCK GIT_ASKPASS PUBLIC_KEY SECRET_NAME nextPageToken tokenizer _"), "") {
		assert.False(t, secret.IsTokenName(name), name)
	}
}

func TestHasToken(t *testing.T) {
	assert.True(t, secret.HasToken("https://example.com/?q=ghp_"+noise(36)))
	assert.False(t, secret.HasToken("PASSWORD=hunter2 ghp_short "+noise(40)))
}

// Each of these would take minutes if its scan were quadratic.
func TestRedactIsLinear(t *testing.T) {
	for _, unit := range []string{
		"sk-", "key=", `key="`, "echo '", "a://", "a://b:c/", "token=$", "Authorization:$", "--key ", "curl -u ",
		"-----BEGIN PRIVATE" + " KEY-----", "token=a1b2c3d ", `\`, "a ", "a\"", "echo a|", "a://b,", "a:",
		"<", "<token>", "passwd <<<'", "--token $T T=$", "--token $T ${T:-$", "token:`",
	} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		assert.Less(t, len(secret.Redact(text)), 4*len(text))
	}
}

func FuzzRedact(f *testing.F) {
	for _, text := range marked {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(text), "--password")
	}
	token := "ghp_" + noise(36)
	f.Fuzz(func(t *testing.T, text, arg string) {
		require.NotContains(t, secret.Redact(text+" "+token+" "+arg), token)
		if !strings.Contains(text+arg, "\x00") {
			require.Len(t, new(secret.Redactor).Args(arg, []string{arg, text, arg, text}), 4)
		}
	})
}

func BenchmarkLearnEnv(b *testing.B) {
	env := slices.Repeat([]string{"XDG_RUNTIME_DIR=/run/user/1000", "HOME=/home/someone"}, 25)
	for b.Loop() {
		new(secret.Redactor).LearnEnv(env)
	}
}

func BenchmarkRedact(b *testing.B) {
	const command = `cd /home/me/project && go test ./internal/... -run TestParse 2>&1 | tail -20; `
	for name, text := range map[string]string{"command": command, "1MiB": strings.Repeat(command, 1<<20/len(command))} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				secret.Redact(text)
			}
		})
	}
}
