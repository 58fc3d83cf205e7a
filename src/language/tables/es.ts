import type { Table } from "../table.js";

/** Spanish. */
export const es: Table = {
  tags: ["es"],
  signsOut: [
    "(cerrar|cierra|cierre|terminar|finalizar) … sesi(ón|ones)",
    "cerrarsesión",
    "desconectar(se|me)?",
    "desconexión",
    "^salir( del? \\S+( \\S+)?)?$",
    "cambiar de (usuario|cuenta)",
  ],
  signsIn: ["^((iniciar|inicia|inicie|inicio de) sesión|acceder|acceso|entrar|ingresar|identificarse|conectarse)$"],
  registers: ["registrarse|registrarme|regístrate|regístrese", "(crear|crea) … cuenta", "darse de alta"],
  destroys: [
    "(elimin|borr|quit|vaci|revoc|desactiv|deshabilit|inhabilit|desinstal|reembols|regener|restaur|anul|purg|desvincul|descart)ar(l(o|a)s?)?",
    "(suprimir|destruir|revertir|sobre?escribir|expulsar|banear)(l(o|a)s?)?",
    "elimin(a|e)|borr(a|e)|vacía … papelera",
    "(dar|darse|darme|date) de baja",
    "(cancelar|cerrar|bloquear|abandonar) & (pedido|orden|reserva|suscripción|cuenta|pago|factura|usuario|equipo)(s|es)?",
    "(restablecer|reiniciar|resetear|renovar|rotar|reinicializar) & (token|clave|llave|secreto|todo|datos|fábrica)s?",
    "generar … nuev(o|a) (token|clave)",
    "limpiar … (todo|historial|datos|papelera)",
    "(mover|enviar) a la papelera",
    "devolver … (dinero|importe|pago)",
    "(emitir|hacer|solicitar) … reembolso",
    "(^|(desea|quiere)s? )(remover|suspender)",
    "^abandonar$",
  ],
  warns: [
    "no (se )?(puede|podrá)s? (deshacer|revertir|recuperar)*",
    "permanentemente|definitivamente|de forma permanente",
    "se (eliminará|borrará|perderá)n?",
  ],
  agrees: ["^(sí|aceptar|acepto|confirmar|continuar|de acuerdo|entendido|permitir)"],
  goesBack: ["^(cancelar|cerrar|volver|atrás|anterior$|regresar|omitir|ahora no)"],
  goesOn: ["siguiente|continuar|(ver|cargar|mostrar) más"],
  saves: ["guardar|actualizar|aplicar|publicar|cambiar|modificar"],
  edits: [
    "editar|cambiar|cambios|modificar|renombrar|actualizar|mover a|rechazar|aprobar|cerrar|asignar",
    "transferir",
  ],
  settings: ["configuración|ajustes|preferencias|opciones|perfil|mi cuenta|integraciones"],
  declines: ["^(rechazar|denegar)", "s(o|ó)lo … (necesarias|esenciales)"],
  user: ["usuario|correo|cuenta"],
  secret: ["contraseña|clave|secreto", "número de (la )?tarjeta"],
  code: [
    "código de (verificación|seguridad|autenticación|recuperación|un solo uso)",
    "^código$",
    "dos (factores|pasos)",
  ],
  onOwnPages: { destroys: ["remover|suspender"] },
};
