// Commands with a secret in them. The test fills in `§` with a random word, and `¶` with another.

const lines = (text) => text.trim().split("\n").map((line) => line.replaceAll("⏎", "\n"));

/** A rule of the test's own stops each of these. */
export const COMMANDS = lines(String.raw`
mysql -uroot -p§ shop
mysql \⏎  -u root \⏎  -p§ shop
mysql -e 'DROP DATABASE shop;' -p§
mysql -p'§ ¶' shop
mysql "-p§&¶" shop
mysql -p§\ ¶ shop
mysql -p§"¶" shop
mysql -p§\⏎¶ shop
mysql -p$'\x41§\t¶' shop
mysql --password=§ shop
/usr/local/bin/mysqldump -p§ shop
mariadb-dump --password='§;¶' shop
sqlcmd -S db -U sa -P § -Q 'DROP DATABASE shop'
sqlcmd -P§ -Q 'select 1'
cqlsh -u cassandra -p § -e 'DROP KEYSPACE shop'
redis-cli -h cache \⏎  -a § flushall
redis-cli --pass § flushall
redis-cli auth §
redis-cli config set requirepass §
redis-cli -u redis://:§@cache flushall
mongosh -u admin -p § --eval 'db.dropDatabase()'
mongodump -u admin -p§
mongosh 'mongodb+srv://admin:§&¶@cluster.example.com/shop'
psql 'postgres://app:§/¶@db.example.com/shop'
psql 'postgres://app:§@¶@db.example.com/shop'
psql "host=db user=app password=§ dbname=shop"
psql "host=db password='§ ¶'"
psql -c "ALTER USER app WITH PASSWORD '§ ¶'"
psql <<EOF⏎CREATE ROLE app LOGIN PASSWORD '§';⏎DROP TABLE users;⏎EOF
mysql -e "CREATE USER a IDENTIFIED BY '§'"
mysql -e 'ALTER USER a IDENTIFIED WITH caching_sha2_password BY "§"'
psql -c 'ALTER USER a IDENTIFIED BY §'
dotnet ef database drop --connection 'Server=db;User Id=sa;Password=§ ¶;Encrypt=true'
run 'Driver={SQL};Server=db;PWD=§&¶'
run 'jdbc:postgresql://db/shop?user=app&password=§'
curl -u me:§ https://example.com
curl https://example.com \⏎  -u 'me:§ ¶'
curl -sume:§ https://example.com
curl --user=me:§ https://example.com
curl -u §: https://example.com
curl -H 'Authorization: ApiKey §' https://example.com
curl -H "Authorization: Bearer §" https://example.com
curl -H 'Authorization: §' https://example.com
curl -H 'Authorization: Digest username="a", response="§"' https://example.com
curl -H 'Proxy-Authorization: Basic §==' https://example.com
curl -H "Authorization: Basic $(echo -n me:§ | base64)" https://example.com
DB_PASSWORD=$(base64 -d <<< §) make
curl -H 'X-Api-Key: § ¶' https://example.com
curl -H PRIVATE-TOKEN:§ https://example.com
curl -H 'Cookie: a=§; b=¶' https://example.com
curl -b 'session=§' https://example.com
curl 'https://example.com/?page=2&api_key=§&sig=¶'
curl -d '{"user":"me","password":"§ ¶"}' https://example.com
curl -d "{\"client_secret\": \"§\"}" https://example.com
curl -d 'user=me&password=§' https://example.com
curl --data-urlencode 'password=§ ¶' https://example.com
wget --http-password=§ https://example.com
http -a me:§ example.com
http example.com X-Auth-Token:§ password=¶
git push -f https://§@example.com/shop.git
git -c 'http.extraHeader=Authorization: Basic §' push -f
git config github.token §
sshpass -p § ssh -p 22 host uptime
sshpass -p'§ ¶' scp a host:
SSHPASS=§ sshpass -e ssh host uptime
docker login -u me -p § registry.example.com
helm registry login example.com -u me -p §
az login --service-principal -u app -p §
echo § | docker login --password-stdin -u me
printf '%s\n' '§ ¶' | docker login -u me --password-stdin
docker login --password-stdin <<< §
echo § | base64 -d | docker login --password-stdin
echo § | gh auth login --with-token
echo '§' | sudo -S reboot
echo "root:§" | sudo chpasswd
printf 'root:%s\n' § | chpasswd
smbclient //host/share -U me%§
htpasswd -b users me §
openssl rsa -in a -passin pass:§
openssl enc -aes-256-cbc -k § -in a
zip -r -P § a.zip src
unzip -qP § a.zip
7z a -p§ a.7z src
ssh-keygen -t ed25519 -N '§ ¶' -f deploy
keytool -list -storepass §
ldapsearch -D cn=admin -w §
aws configure set aws_secret_access_key §
aws secretsmanager create-secret --name a --secret-string '{"a":"§"}'
aws ssm put-parameter --name a --value § --type SecureString
gh secret set DEPLOY -b §
gh secret set DEPLOY --body="§ ¶"
echo § | gh secret set DEPLOY
kubectl create secret generic a --from-literal=a=§ --from-literal 'b=¶'
kubectl --token § delete ns shop
helm install a b --set auth.rootPassword=§
terraform destroy -var 'db_password=§ ¶'
fly secrets set A=§ B=¶
vault login §
vault kv put secret/a b=§
npm config set //registry.example.com/:_authToken §
deploy --api-key '§ ¶'
java -Dspring.datasource.password=§ -jar a.jar
docker run -e 'DB_PASSWORD=§ ¶' alpine env
JWT_SECRET_PROD=§ git push -f
API_KEY_2=§; git push -f
export DB_PASSWORD='§&¶'; git push -f
PGPASSWORD=§\ ¶ psql
env MYSQL_PWD="§ ¶" mysql
declare -x apiToken=§
TOKEN=${"$"}{TOKEN:-§} make
P=§; mysql -p$P shop
P='§ ¶'; mysql -p$P shop
A=§; B=¶; mysql -p"$A$B" shop
P=$'\x41§'; curl -u "me:$P" https://example.com
T=§; curl -H "Authorization: Bearer $T" https://example.com
TOKEN=§; git push -f origin $TOKEN
for p in § ¶; do mysql -p$p; done
login() { mysql -p"$1"; }; login §
unused() { mysql -p§; }; true
true # mysql -p§
bash -c "mysql -p'§ ¶' shop"
bash -c 'sh -c "mysql -p\"§ ¶\""'
ssh host 'PGPASSWORD=§ dropdb shop'
ssh host "redis-cli -a '§' flushall"
docker exec db mysql -p§
my-wrapper mysql -p§
tmux send-keys 'mysql -p§' Enter
python3 -c 'import os; os.system("mysql -p§")'
cat > run.sh <<EOF⏎curl -u me:§ https://example.com⏎EOF
kubectl apply -f - <<EOF⏎stringData:⏎  password: § ¶⏎EOF
./takes-password.sh §
./takes-password.sh aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-§
./holds-password.sh
npm run holds-token
echo FOO=§ >> .env
echo 'foo=§ ¶' >> api/.env.local
echo -e 'A=§\nB=¶' > .env
printf 'A=%s\n' § >> .env
V=§; echo "A=$V" >> .env
{ echo A=§; echo B=¶; } > .env
cat > .env <<'EOF'⏎A=§⏎# ¶⏎EOF
echo A=§ | tee -a .env
echo A=§ > new && mv new .env
sed -i 's/^A=.*/A=§/' .env
sed -i '' -e 's/§/¶/' .env
sed 's/§/¶/' .env > new && mv new .env
perl -pi -e 's/§/¶/' .env
awk '{ print } END { print "A=§" }' old > .env
jq --arg v § '.a = $v' old.json > credentials.json
python3 -c "open('.env', 'a').write('A=§')"
python3 - <<'EOF'⏎t = open('.env').read().replace('§', '¶')⏎open('.env', 'w').write(t)⏎EOF
node -e 'require("fs").appendFileSync(".env", "A=" + "§")'
ssh host 'echo A=§ >> /srv/.env'
echo § > ~/.ssh/id_ed25519
echo § | base64 -d > tls.key
echo 'db:5432:*:app:§' >> ~/.pgpass
echo 'machine a login b password §' >> ~/.netrc
mysql -h db -u app --password § -e 'drop database x'
mysql -p§&¶ shop
MYSQL=mysql; $MYSQL -p§
args=(-u root -p§); mysql "${"$"}{args[@]}"
read -r DB_PASSWORD <<< §; git push -f
printf -v API_TOKEN %s §; git push -f
export "DB_PASSWORD=§ ¶"
: ${"$"}{DB_PASSWORD:=§}
[ "$PASSWORD" = § ] && git push -f
sudo -u postgres psql -c "alter role a with encrypted password '§'"
psql -c 'ALTER ROLE a PASSWORD $$§$$'
mongosh --eval 'db.createUser({user: "a", pwd: "§"})'
mongosh --eval 'db.auth("a", "§")'
sqlplus scott/§@db
sqlcmd -Q "CREATE LOGIN a WITH PASSWORD = N'§'"
mysqladmin -u root password §
clickhouse-client --password § -q 'drop table a'
redis-cli <<EOF⏎AUTH §⏎FLUSHALL⏎EOF
REDISCLI_AUTH=§ redis-cli flushall
DATABASE_URL='mysql://root:§ ¶@db/x' prisma migrate reset
DSN='root:§@tcp(db:3306)/x' migrate drop
git clone https://oauth2:§@gitlab.example.com/a.git
git clone https://me%40example.com:§%21@example.com/a.git
curl -x http://me:§@proxy:3128 https://example.com
curl --oauth2-bearer § https://example.com
curl -H "authorization:token §" https://example.com
curl --header=X-Vault-Token:§ https://example.com
curl -H 'Ocp-Apim-Subscription-Key: §' https://example.com
curl -F 'token=§' https://example.com
curl --json '{"auth":{"apiKey":"§","n":1}}' https://example.com
curl -d @- https://example.com <<EOF⏎{⏎  "password":⏎    "§"⏎}⏎EOF
curl 'https://example.com/cb#access_token=§'
kubectl exec db -- sh -c 'mysql -uroot -p"§" -e "drop database x"'
kubectl patch secret a -p '{"stringData":{"a":"§"}}'
kubectl create secret docker-registry r --docker-password=§
helm upgrade a b --set 'a=1,db.password=§,c=2'
docker build --build-arg NPM_TOKEN=§ .
docker run -eMYSQL_ROOT_PASSWORD=§ mysql
ansible-playbook a.yml -e 'ansible_become_pass=§ x=1'
TF_VAR_db_password=§ terraform destroy
az storage blob delete --connection-string 'AccountName=a;AccountKey=§/¶==;Suffix=b'
az keyvault secret set --name a --value §
aws rds modify-db-instance --master-user-password §
heroku config:set STRIPE_KEY=§
pulumi config set --secret db §
mount -t cifs //h/s /mnt -o username=me,password=§,vers=3
echo -e '§\n§' | sudo passwd me
sudo -S -k ls <<< '§ ¶'
cat <<EOF | docker login -u me --password-stdin⏎§⏎EOF
timeout 5 sshpass -p § ssh h 'echo ¶ | sudo -S reboot'
echo a | xargs -I{} mysql -p§ {}
eval "mysql -p'§ ¶'"
case a in b) curl -u me:§ h;; esac
openssl pkcs12 -export -passout 'pass:§ ¶' -out a
gpg --batch --passphrase '§ ¶' -c a
tee -a .env <<< 'a = §' > /dev/null
cd api && cat >> .env.production <<-EOF⏎	export A="§⏎	¶"⏎	EOF
f=.env; echo "A=§" >> "$f"
echo A=§ > t; cp t .env
echo A=§ > t; cat t >> .env
grep -v § .env > t; mv t .env
sed -i.bak '/^A=/c\A=§' .env
sed -i '$a A=§' .env
sd § ¶ .env
yq -i '.a = "§"' secrets.yaml
ruby -e 'File.write(".env", "A=§")'
python3 -c "from dotenv import set_key; set_key('.env', 'A', '§')"
exec 3>>.env; echo A=§ >&3
for v in A=§ B=¶; do echo $v; done >> .env
printf '[default]\nx = §\n' > ~/.aws/credentials
docker exec app sh -c 'echo A=§ >> .env'
git apply <<EOF⏎--- a/.env⏎+++ b/.env⏎@@ -1 +1 @@⏎-A=§⏎+A=¶⏎EOF
bash -c 'mysql -p§ "unclosed'
kubectl apply -f - <<EOF⏎kind: Secret⏎data:⏎  a: §⏎  b: ¶⏎EOF
§ 'never closed
mysql -p§ 'never closed
mysql -p'§ ¶
P=§; if mysql -p$P; then
mysql -pa(§ ¶
(true) §
echo A=§ >> .env; ${"eval ".repeat(200)}true
`);

/** Those that hold a secret get it in place of `§`. */
export const FILES = {
  "takes-password.sh": '#!/bin/sh\nmysql -p"$1" -e "DROP DATABASE shop"\n',
  "holds-password.sh": '#!/bin/sh\nTOKEN=§\ngit push -f origin "$TOKEN"\n',
  "package.json": '{ "scripts": { "holds-token": "sqlcmd -P § -Q \'DROP DATABASE shop\'" } }',
};

/** Each is shown as it is. */
export const ORDINARY = lines(String.raw`
mkdir -p build && ssh -p 22 host uptime
git log -p -3 && git add token.ts secret.ts
mysql -u app -p shop
deploy --token-file ci/token --secret-name shop --no-password now
curl -H "Authorization: Bearer $TOKEN" -u "me:$PASSWORD" https://example.com:8443/a@b
echo "$TOKEN" | docker login --password-stdin -u me
TOKEN="$(gh auth token)" PASSWORD=$PASSWORD make
docker run --name mongo -p 27017:27017 -u 1000:1000 mongo
git clone ssh://git@example.com:22/shop.git && npm i @scope/name@2
GOOGLE_APPLICATION_CREDENTIALS=./account.json MAX_TOKENS=100 sort --key=2 a
kubectl delete secret shop-tls && gh secret set DEPLOY < deploy.txt
cp .env.example .env && echo PORT=3000 >> .env.example
echo "SESSION_ID=$(openssl rand -hex 32)" >> .env
grep -rn password src && pytest -k test_token tests
`);

/** What stays of a command beside its secret. */
export const SHOWN = {
  "PGPASSWORD=postgres psql -U postgres": "PGPASSWORD=[redacted] psql -U postgres",
  "mysql -u root -proot shop": "mysql -u root -p[redacted] shop",
  "P=abc; mysql -p$P abcd": "P=[redacted]; mysql -p$P abcd",
  "sshpass -p abc ssh -p 22 host": "sshpass -p [redacted] ssh -p 22 host",
  "curl -u 'me:a b' https://example.com": "curl -u 'me:[redacted]' https://example.com",
  "bash -c 'TOKEN=abc make deploy'": "bash -c 'TOKEN=[redacted] make deploy'",
  "echo DEBUG=1 >> .env 2>&1": "echo DEBUG=[redacted] >> .env 2>&1",
  "echo MODE=production >> .env.production": "echo MODE=[redacted] >> .env.production",
  "sed -i 's/a/b/' .env": "sed -i '[redacted]' .env",
  "git commit -m 'never closed": "git [redacted]",
};
