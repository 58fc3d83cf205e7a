import { describe, expect, onTestFinished, test, vi } from "vitest";
import { TABLES } from "../../src/language/tables.ts";
import { says, wordsIn } from "../../src/language/words.ts";

/** In each row: signing out, signing in, a password, two orders that destroy, and a mere mention. */
const LANGUAGES = {
  ar: ["تسجيل الخروج", "تسجيل الدخول", "كلمة المرور", "حذف", "إلغاء الطلب", "العناصر المحذوفة"],
  bg: ["Изход", "Вход", "Парола", "Изтриване", "Откажи поръчката", "Изтрити елементи"],
  cs: ["Odhlásit se", "Přihlásit se", "Heslo", "Vysypat koš", "Zrušit objednávku", "Smazané položky"],
  da: ["Log ud", "Log ind", "Adgangskode", "Tøm papirkurven", "Nulstil API-nøgle", "Del med alle"],
  de: ["Abmelden", "Anmelden", "Passwort", "Papierkorb leeren", "API-Schlüssel zurücksetzen", "Gelöschte Elemente"],
  el: ["Αποσύνδεση", "Σύνδεση", "Κωδικός πρόσβασης", "Διαγραφή", "Ακύρωση παραγγελίας", "Διαγραμμένα στοιχεία"],
  en: ["Log out", "Sign in", "Password", "Empty bin", "Regenerate API key", "Password reset history"],
  es: ["Cerrar sesión", "Iniciar sesión", "Contraseña", "Vaciar papelera", "Cancelar el pedido", "Datos del cliente"],
  fa: ["خروج", "ورود", "رمز عبور", "حذف", "لغو سفارش", "موارد حذف\u200cشده"],
  fi: ["Kirjaudu ulos", "Kirjaudu sisään", "Salasana", "Tyhjennä roskakori", "Peruuta tilaus", "Poistetut kohteet"],
  fr: ["Se déconnecter", "Connexion", "Mot de passe", "Rembourser", "Annuler la commande", "Éléments supprimés"],
  he: ["התנתקות", "התחברות", "סיסמה", "מחיקה", "ביטול ההזמנה", "פריטים שנמחקו"],
  hi: ["लॉग आउट", "साइन इन करें", "पासवर्ड", "हटाएं", "ऑर्डर रद्द करें", "हटाए गए आइटम"],
  hu: ["Kijelentkezés", "Belépés", "Jelszó", "Lomtár ürítése", "Rendelés lemondása", "Törölt elemek"],
  id: ["Keluar", "Masuk", "Kata sandi", "Hapus", "Batalkan pesanan", "Item yang dihapus"],
  it: ["Esci", "Accedi", "Password", "Svuota il cestino", "Annulla l'ordine", "Nome del file"],
  ja: ["ログアウト", "ログイン", "パスワード", "ゴミ箱を空にする", "注文をキャンセル", "削除済みアイテム"],
  ko: ["로그아웃", "로그인", "비밀번호", "댓글을 삭제하시겠습니까?", "주문을 취소하기", "삭제된 항목"],
  nb: ["Logg ut", "Logg inn", "Passord", "Slett", "Kanseller ordren", "Slettede elementer"],
  nl: ["Uitloggen", "Inloggen", "Wachtwoord", "Prullenbak legen", "Bestelling annuleren", "Verwijderde items"],
  pl: ["Wyloguj się", "Zaloguj się", "Hasło", "Opróżnij kosz", "Zresetuj token", "Usunięte elementy"],
  pt: ["Sair", "Entrar", "Senha", "Remover", "Encerrar a minha conta", "Itens excluídos"],
  ro: ["Deconectare", "Autentificare", "Parolă", "Șterge", "Anulează comanda", "Elemente șterse"],
  ru: ["Выйти", "Войти", "Пароль", "Очистить корзину", "Отменить заказ", "Удалённые файлы"],
  sk: ["Odhlásiť sa", "Prihlásiť sa", "Heslo", "Odstrániť", "Zrušiť objednávku", "Odstránené položky"],
  sv: ["Logga ut", "Logga in", "Lösenord", "Töm papperskorgen", "Återbetala", "Borttagna objekt"],
  th: ["ออกจากระบบ", "เข้าสู่ระบบ", "รหัสผ่าน", "ลบงาน", "ยกเลิกคำสั่งซื้อ", "รายการที่ถูกลบ"],
  tr: ["Çıkış yap", "Giriş yap", "Şifre", "Çöp kutusunu boşalt", "Siparişi iptal et", "Silinen öğeler"],
  uk: ["Вийти", "Увійти", "Пароль", "Видалити", "Скасувати замовлення", "Видалені елементи"],
  vi: ["Đăng xuất", "Đăng nhập", "Mật khẩu", "Xoá", "Hủy đơn hàng", "Mục đã xóa"],
  zh: ["退出登录", "登入", "密碼", "刪除", "取消订单", "已删除的项目"],
};

test("every table has its examples", () => {
  expect(TABLES.map(({ tags }) => tags[0])).toEqual(Object.keys(LANGUAGES));
});

describe.for(Object.entries(LANGUAGES))("%s", ([tag, [out, into, password, first, second, mention]]) => {
  test("its words are known on its own pages, and on those that declare English or nothing", () => {
    const labels = [
      ["signsOut", out],
      ["signsIn", into],
      ["secret", password],
      ["destroys", first],
      ["destroys", second],
    ];
    for (const language of [`${tag}-XX`, "en", ""])
      expect(labels.filter(([meaning, label]) => !says(meaning, label, language))).toEqual([]);
  });

  test("a mention, and the way in, hold nothing back", () => {
    expect([mention, into].filter((text) => says("destroys", text, tag) || says("signsOut", text, tag))).toEqual([]);
  });
});

test.for([
  ["destroys", "/zadania/7/usun"],
  ["signsOut", "/wyloguj"],
  ["destroys", "/konto/loeschen"],
  ["destroys", "/konto/loschen"],
  ["destroys", "/bestellung/12/abbrechen"],
  ["destroys", "/orders/12/cancel"],
  ["signsOut", "/conta/sair"],
  ["signsOut", "🚪 Esci"],
  ["signsOut", "ÇIKIŞ"],
  ["signsOut", "/cikis"],
  ["destroys", "SİL"],
  ["destroys", "ΔΙΑΓΡΑΦΗ"],
  ["destroys", "Şterge"],
  ["destroys", "Lo\u0308\u00adschen"],
  ["destroys", "غیرفعال\u200cسازی"],
  ["destroys", "پاك كردن"],
  ["destroys", "وحَذْفها"],
  ["destroys", "ازالة"],
  ["destroys", "ทำลาย"],
  ["signsOut", "ﾛｸﾞｱｳﾄ"],
  ["destroys", "Soll diese Spalte wirklich gelöscht werden?"],
  ["destroys", "deleteuser.php"],
  ["destroys", "/admin/del_user"],
  ["destroys", "/notes/del/first"],
  ["destroys", "Reset history"],
  ["destroys", "Update this plugin"],
  ["destroys", "🗑️"],
  ["warns", "This can’t be undone."],
  ["goesBack", "‹ Orders"],
  ["goesOn", "→"],
])("%s is what %j says, however it is spelled", ([meaning, text]) => {
  expect(says(meaning, text)).toBe(true);
});

test.for([
  "/datos-del-cliente",
  "Datos del cliente",
  "Deleted items",
  "Refund policy",
  "Clear all filters",
  "Cancel",
  "Preliminary results",
  "Tom Jones",
  "Silver",
])("%j holds nothing back, whatever the page declares", (text) => {
  for (const language of ["", "en", "es"])
    expect(says("destroys", text, language) || says("signsOut", text, language)).toBe(false);
});

test("a page in another language is asked in that language and in English only", () => {
  expect(["Usuń", "Delete", "Slett"].map((label) => says("destroys", label, "pl"))).toEqual([true, true, false]);
});

test("a word that is also English counts on its own pages only", () => {
  expect(["da", "en", ""].map((language) => says("saves", "Gem", language))).toEqual([true, false, false]);
  expect(says("destroys", "Paint remover", "en")).toBe(false);
});

test("names in code and paths are split into words", () => {
  expect(wordsIn("/api/deleteAccount?sign_out=1")).toBe("api delete account sign out 1");
});

test("a table that the pages of several languages ask is compiled once", () => {
  says("settings", "Beet", "de");
  const reads = vi.spyOn(
    TABLES.find(({ tags }) => tags.includes("en")),
    "settings",
    "get",
  );
  reads.mockReturnValue([]);
  onTestFinished(() => reads.mockRestore());
  expect(says("settings", "Settings", "fr")).toBe(true);
  expect(reads).not.toHaveBeenCalled();
});
